import type { DatWriter } from "../dat/dat_writer.ts";
import { LandBlock, LandBlockInfo } from "../records/land_block.ts";
import { Region, REGION_ID } from "../records/region.ts";
import { landBlockId } from "../space/landblocks.ts";
import { GROUND } from "./art/ground.ts";
import { makeRegion } from "./art/region.ts";
import { Catalogue } from "./kit/catalogue.ts";
import type { Random } from "./kit/random.ts";
import { Land } from "./land/land.ts";
import { addModels } from "./models/models.ts";
import { Drapes } from "./placing/drapes.ts";
import { placeFarms } from "./placing/farms.ts";
import { castShade } from "./placing/shade.ts";
import { Site } from "./placing/site.ts";
import { laySurf } from "./placing/surf.ts";
import { placeSettlements } from "./placing/village.ts";
import { placeWilds } from "./placing/wilds.ts";

const GROUND_SIZE = 256;

export function buildIsland(portal: DatWriter, cell: DatWriter, random: Random): void {
  const catalogue = new Catalogue(portal);
  portal.put(
    Region,
    REGION_ID,
    makeRegion(catalogue, random.fork("region"), Object.values(GROUND), GROUND_SIZE),
  );
  const models = addModels(catalogue, random.fork("models"));

  const land = new Land(random.fork("land")), site = new Site(land), drapes = new Drapes(site);
  placeSettlements(site, drapes, random.fork("settlements"), models);
  placeFarms(site, drapes, random.fork("farms"), models);
  placeWilds(site, random.fork("wilds"), models);
  laySurf(land, drapes, catalogue, random.fork("surf"));
  castShade(site, drapes, catalogue, random.fork("shade"));
  drapes.finish(catalogue);

  const infos = site.records();
  for (const info of infos.values()) cell.put(LandBlockInfo, info.id, info);
  for (const landblock of land.landblocks) {
    cell.put(LandBlock, landBlockId(landblock), land.record(landblock, infos.has(landblock)));
  }
}
