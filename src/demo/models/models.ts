import { addBuildingMaterials } from "../art/building_materials.ts";
import type { Catalogue, Model } from "../kit/catalogue.ts";
import type { Material } from "../kit/mesh.ts";
import type { Random } from "../kit/random.ts";
import { addBillboards } from "./billboards.ts";
import { addCrops, type Crops } from "./crops.ts";
import { addHarbour, type Harbour } from "./harbour.ts";
import { addHouses, type Houses } from "./houses.ts";
import { addHall, addLighthouse, addWindmill } from "./landmarks.ts";
import { addProps, type Props } from "./props.ts";
import { addRocks, type Rocks } from "./rocks.ts";
import { addSheep } from "./sheep.ts";
import { addTrees, type Trees } from "./trees.ts";
import { addUndergrowth, type Undergrowth } from "./undergrowth.ts";

/** Everything that can be placed. No model knows where it will stand. */
export interface Models {
  houses: Houses;
  hall: Model;
  lighthouse: Model;
  windmill: Model;
  paving: Material;
  props: Props;
  harbour: Harbour;
  crops: Crops;
  sheep: Model[];
  trees: Trees;
  undergrowth: Undergrowth;
  rocks: Rocks;
}

export function addModels(catalogue: Catalogue, random: Random): Models {
  const materials = addBuildingMaterials(catalogue, random.fork("materials"));
  const billboards = addBillboards(catalogue, random.fork("billboards"));
  const workshop = { catalogue, random, materials, billboards };
  return {
    houses: addHouses(workshop),
    hall: addHall(workshop),
    lighthouse: addLighthouse(workshop),
    windmill: addWindmill(workshop),
    paving: materials.paving,
    props: addProps(workshop),
    harbour: addHarbour(workshop),
    crops: addCrops(catalogue, random.fork("crops")),
    sheep: addSheep(catalogue, random.fork("sheep")),
    trees: addTrees(catalogue, random.fork("trees")),
    undergrowth: addUndergrowth(catalogue, random.fork("undergrowth")),
    rocks: addRocks(catalogue, random.fork("rocks")),
  };
}
