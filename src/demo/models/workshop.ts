import type { BuildingMaterials } from "../art/building_materials.ts";
import type { Catalogue } from "../kit/catalogue.ts";
import type { Random } from "../kit/random.ts";
import type { Fires } from "./fires.ts";

/** What a family of built things is made with. Their fronts face -y. */
export interface Workshop {
  catalogue: Catalogue;
  random: Random;
  materials: BuildingMaterials;
  fires: Fires;
}
