import { addBuildingMaterials } from "../art/building_materials.ts";
import type { Catalogue, Model } from "../kit/catalogue.ts";
import type { FloorPlan } from "../kit/floor_plan.ts";
import type { Material } from "../kit/mesh.ts";
import type { Random } from "../kit/random.ts";
import { addCrops, type Crops } from "./crops.ts";
import { addCrypt } from "./crypt.ts";
import { addFires } from "./fires.ts";
import type { Furnishings } from "./furnishings.ts";
import { addFurniture } from "./furniture.ts";
import { addHarbour, type Harbour } from "./harbour.ts";
import { addHouses, type Houses } from "./houses.ts";
import { addInn, type Inn } from "./inn.ts";
import { addHall, addLighthouse, addWindmill } from "./landmarks.ts";
import { addLights } from "./lights.ts";
import { addProps } from "./props.ts";
import { addRocks, type Rocks } from "./rocks.ts";
import { addSheep } from "./sheep.ts";
import { addTrees, type Trees } from "./trees.ts";
import { addUndergrowth, type Undergrowth } from "./undergrowth.ts";
import { addVillagers } from "./villagers.ts";
import type { Workshop } from "./workshop.ts";

/** Everything that can be placed. No model knows where it will stand. */
export interface Models extends Furnishings {
  workshop: Workshop;
  inn: Inn;
  crypt: FloorPlan;
  houses: Houses;
  hall: Model;
  lighthouse: Model;
  windmill: Model;
  paving: Material;
  harbour: Harbour;
  crops: Crops;
  sheep: Model[];
  trees: Trees;
  undergrowth: Undergrowth;
  rocks: Rocks;
}

export function addModels(catalogue: Catalogue, random: Random): Models {
  // They come first, so that their ids are easy to remember: 0x02000001 wears 0x10000001.
  const villagers = addVillagers(catalogue, random.fork("villagers"));
  const materials = addBuildingMaterials(catalogue, random.fork("materials"));
  const fires = addFires(catalogue, random.fork("fires"));
  const workshop = { catalogue, random, materials, fires };
  const furnishings = {
    villagers,
    furniture: addFurniture(workshop),
    lights: addLights(workshop),
    props: addProps(workshop),
  };
  return {
    ...furnishings,
    workshop,
    inn: addInn(workshop, furnishings),
    crypt: addCrypt(workshop, furnishings),
    houses: addHouses(workshop),
    hall: addHall(workshop),
    lighthouse: addLighthouse(workshop),
    windmill: addWindmill(workshop),
    paving: materials.paving,
    harbour: addHarbour(workshop),
    crops: addCrops(catalogue, random.fork("crops")),
    sheep: addSheep(catalogue, random.fork("sheep")),
    trees: addTrees(catalogue, random.fork("trees")),
    undergrowth: addUndergrowth(catalogue, random.fork("undergrowth")),
    rocks: addRocks(catalogue, random.fork("rocks")),
  };
}
