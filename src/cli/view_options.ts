import type { PictureSize } from "../viewer/options.ts";
import type { DatOptions } from "./dat_command.ts";
import type { ModelOptions } from "./model_options.ts";

export interface ViewOptions extends DatOptions, ModelOptions {
  at?: string;
  radius?: number;
  far?: number;
  time?: string;
  dayGroup?: number;
  seconds?: number;
  topDown?: boolean;
  size?: PictureSize;
  screenshot?: string;
  hud?: boolean;
  labels?: boolean;
  hidden?: boolean;
  spawns?: string[];
  plugin?: string[];
  model?: number;
  pak?: string;
  stats?: boolean;
  crossCheck?: boolean;
  browser?: boolean;
  port?: number;
}
