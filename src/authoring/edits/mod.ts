export { dungeonSql } from "./dungeon_sql.ts";
export { copyDungeon, type DungeonCopy } from "./dungeons.ts";
export { moveObject, type ObjectOptions, placeObject, removeObject } from "./objects.ts";
export {
  flattenLand,
  type LandArea,
  paintLand,
  paintRoad,
  putHeightmap,
  raiseLand,
  readHeightmap,
} from "./terrain.ts";
