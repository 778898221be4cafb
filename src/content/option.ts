import { optional, type Read, refuse } from "../base/json_fields.ts";
import { Content } from "./content.ts";

/** Reads the `content` among a function's options. */
export const optionalContent: Read<Content | undefined> = optional((given, path) =>
  given instanceof Content ? given : refuse(given, path, "content, as loadContent gives")
);
