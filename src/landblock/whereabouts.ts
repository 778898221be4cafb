import { ignore } from "../base/errors.ts";
import type { Content } from "../content/content.ts";
import { portalPlaces } from "../content/names.ts";
import { isIndoors } from "../content/positions.ts";
import { isDungeon, readInfo } from "./info.ts";
import type { RecordSource } from "../records/record_type.ts";
import { formatLandblock } from "../space/landblocks.ts";
import { formatCoordinates, placeOf, type Position, worldPointOf } from "../space/places.ts";

/** Says where positions are, as players do. */
export class Whereabouts {
  readonly #source: RecordSource;
  readonly #content: Content | undefined;
  readonly #dungeonNames: Map<number, string>;
  readonly #dungeons = new Map<number, boolean>();

  constructor(source: RecordSource, content?: Content) {
    const dungeons = content ? portalPlaces(content).filter(({ kind }) => kind === "dungeon") : [];
    this.#source = source;
    this.#content = content;
    // A landblock's best name comes first, and so is set last.
    this.#dungeonNames = new Map(
      dungeons.reverse().map(({ name, place }) => [place.landblock, name]),
    );
  }

  /** Whether a position is in a dungeon, and not outdoors or in a building. */
  isInDungeon(position: Position): boolean {
    return isIndoors(position) &&
      this.#dungeons.getOrInsertComputed(
        position.cellId >>> 16,
        (landblock) => this.#isDungeon(landblock),
      );
  }

  /** Map coordinates, or the name of a dungeon. A cell of 0 is nowhere. */
  describe(position: Position): string | undefined {
    const landblock = position.cellId >>> 16, { x, y } = worldPointOf(placeOf(position));
    if (position.cellId === 0 || !Number.isFinite(x + y)) return undefined;
    if (!this.isInDungeon(position)) return formatCoordinates(x, y);
    return this.#dungeonNames.get(landblock) ?? `Dungeon ${formatLandblock(landblock)}`;
  }

  /** A player's dats lack the rooms of places that they never visited. The content then decides. */
  #isDungeon(landblock: number): boolean {
    const info = readInfo(this.#source, landblock, ignore);
    if (info) return isDungeon(this.#source, landblock, info);
    const instances = this.#content?.landblock(landblock).instances ?? [];
    return this.#dungeonNames.has(landblock) ||
      instances.every(({ position }) => isIndoors(position));
  }
}
