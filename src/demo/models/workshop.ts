import type { BuildingMaterials } from "../art/building_materials.ts";
import type { Catalogue, Model } from "../kit/catalogue.ts";
import type { Random } from "../kit/random.ts";
import type { Fires } from "./fires.ts";
import type { Furniture } from "./furniture.ts";
import type { Lights } from "./lights.ts";
import type { Props } from "./props.ts";

/** What a family of built things is made with. Their fronts face -y. */
export interface Workshop {
  catalogue: Catalogue;
  random: Random;
  materials: BuildingMaterials;
  fires: Fires;
}

/** What rooms are filled with. */
export interface Furnishings {
  furniture: Furniture;
  lights: Lights;
  props: Props;
  villagers: Model[];
}
