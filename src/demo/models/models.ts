import { addBuildingMaterials } from "../art/building_materials.ts";
import type { Catalogue, Model } from "../kit/catalogue.ts";
import type { Random } from "../kit/random.ts";
import { addCrops, type Crop } from "./crops.ts";
import { addHarbour, type Harbour } from "./harbour.ts";
import { addHouses, type Houses } from "./houses.ts";
import { addHall, addLighthouse, addWindmill } from "./landmarks.ts";
import { addHalo, addLamp } from "./lights.ts";
import { addProps, type Props } from "./props.ts";
import { addRocks, type Rocks } from "./rocks.ts";
import { addTrees, type Trees } from "./trees.ts";
import { addUndergrowth, type Undergrowth } from "./undergrowth.ts";

/** Everything that can be placed. No model knows where it will stand. */
export interface Models {
  houses: Houses;
  hall: Model;
  lighthouse: Model;
  windmill: Model;
  lamp: Model;
  props: Props;
  harbour: Harbour;
  crops: Crop[];
  trees: Trees;
  undergrowth: Undergrowth;
  rocks: Rocks;
}

export function addModels(catalogue: Catalogue, random: Random): Models {
  const materials = addBuildingMaterials(catalogue, random.fork("materials"));
  const workshop = { catalogue, random, materials }, halo = addHalo(workshop);
  return {
    houses: addHouses(workshop),
    hall: addHall(workshop),
    lighthouse: addLighthouse(workshop, halo),
    windmill: addWindmill(workshop),
    lamp: addLamp(workshop, halo),
    props: addProps(workshop),
    harbour: addHarbour(workshop),
    crops: addCrops(catalogue, random.fork("crops")),
    trees: addTrees(catalogue, random.fork("trees")),
    undergrowth: addUndergrowth(catalogue, random.fork("undergrowth")),
    rocks: addRocks(catalogue, random.fork("rocks")),
  };
}
