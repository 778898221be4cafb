/**
 * Reads a server's world database, from SQL or JSON and with no database server, and works out what
 * stands where and how it looks.
 *
 * ```ts
 * import { openDats, placeIn } from "@acdat/acdat";
 * import { loadContent, populate } from "@acdat/acdat/content";
 *
 * using dats = openDats("C:/Turbine/Asheron's Call");
 * const content = loadContent("ACE-World-Database.sql.zip");
 * const { landblock } = placeIn(dats, "Nanto Rat Lair", content);
 * for (const { wcid, name } of populate(dats, content, landblock)) console.log(wcid, name);
 * ```
 *
 * @module
 */
export { type ContentChanges, contentChanges } from "./src/content/changes.ts";
export { Content, type ContentCounts } from "./src/content/content.ts";
export {
  type CharacterBody,
  listCharacters,
  parseCharacter,
} from "./src/content/look/character.ts";
export type { Character, FaceChoice } from "./src/content/look/face.ts";
export type { Item } from "./src/content/look/items.ts";
export {
  characterLook,
  type HeldItem,
  type Look,
  type LookOptions,
  type Visibility,
  weenieLook,
} from "./src/content/look/look.ts";
export {
  type PlacedWeenie,
  populate,
  type PopulateOptions,
} from "./src/content/look/population.ts";
export { findPlaces, findWeenies, type NamedPlace, weeniesNamed } from "./src/content/names.ts";
export { placesOf, type WeeniePlace } from "./src/content/places.ts";
export { propertiesOf, type WeenieProperty } from "./src/content/property_names.ts";
export { ContentReader, loadContent } from "./src/content/reading/content_reader.ts";
export { type ContentOptions, readContent } from "./src/content/reading/files.ts";
export type {
  CreateListRow,
  Encounter,
  GeneratorRow,
  Instance,
  InstanceLink,
  LandblockRows,
  TreasureRow,
  Weenie,
  WeenieSummary,
} from "./src/content/weenie.ts";
