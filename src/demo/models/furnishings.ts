import type { Model } from "../kit/catalogue.ts";
import type { Furniture } from "./furniture.ts";
import type { Lights } from "./lights.ts";
import type { Props } from "./props.ts";

/** What rooms are filled with. */
export interface Furnishings {
  furniture: Furniture;
  lights: Lights;
  props: Props;
  villagers: Model[];
}
