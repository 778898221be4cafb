// Dats with the counts and sizes of the end-of-retail ones, for measuring. They are not for looking at.
import type { DatWriter } from "../../dat/dat_writer.ts";
import { Region, REGION_ID } from "../../records/region.ts";
import { makeRegion, withScenery } from "../art/region.ts";
import { Catalogue } from "../kit/catalogue.ts";
import type { Random } from "../kit/random.ts";
import { Census } from "./census.ts";
import { addScenery, Continent, EVERY_GROUND, groundSize } from "./continent.ts";
import { addImages } from "./images.ts";
import { Mazes } from "./mazes.ts";
import { addMeshes } from "./meshes.ts";
import { addClothing, addSetups, addSounds } from "./objects.ts";
import { addShells, settle } from "./settlements.ts";

export function buildScaledWorld(
  { portal, cell, highres }: Record<"portal" | "cell" | "highres", DatWriter>,
  random: Random,
  scale: number,
): void {
  const catalogue = new Catalogue(portal), census = new Census(catalogue, random, scale);
  // The Region's art comes first, so that it counts toward the totals. Its Scenes come later.
  const region = makeRegion(catalogue, random.fork("region"), EVERY_GROUND, groundSize(scale));
  const images = addImages(census, highres), shells = addShells(census, images);
  const meshes = addMeshes(census, images.surfaces), setups = addSetups(census, meshes);
  addClothing(census, images, meshes, setups);
  addSounds(census);
  portal.put(Region, REGION_ID, withScenery(region, addScenery(census, meshes.degrading)));
  settle(cell, census, new Continent(census), { setups, shells, mazes: new Mazes(census, images) });
}
