import type { Position } from "../space/places.ts";
import { Header, PackedContent, Section } from "./packed.ts";
import { Text } from "./property_numbers.ts";
import * as tables from "./tables.ts";
import type {
  CreateListRow,
  GeneratorRow,
  LandblockRows,
  TreasureRow,
  Weenie,
  WeenieSummary,
} from "./weenie.ts";

/** How much some content holds. */
export interface ContentCounts {
  /** Its weenies. */
  weenies: number;
  /** Its instances. */
  instances: number;
  /** The landblocks that have instances. */
  landblocks: number;
  /** Its links. */
  links: number;
  /** Its encounters. */
  encounters: number;
  /** Its points of interest. */
  pointsOfInterest: number;
}

type FrameRow = Record<"cellId" | "x" | "y" | "z" | "qw" | "qx" | "qy" | "qz", number>;
type Flat<Row> = Omit<Row, "position"> & FrameRow;

function positionOf({ cellId, x, y, z, qw, qx, qy, qz }: FrameRow): Position {
  return { cellId, frame: { origin: { x, y, z }, orientation: { w: qw, x: qx, y: qy, z: qz } } };
}

/** A town and its surroundings use a few hundred. */
const KEPT_WEENIES = 1024;

const packs = new WeakMap<Content, PackedContent>();

/** The layout behind some content, for the scans that need only one table of every weenie. */
export const packOf = (content: Content): PackedContent => packs.get(content)!;

/**
 * A server's weenies and where they stand. It never changes, and decodes only what is asked for.
 * To use it in a worker or a page, send its `bytes` and make a new one of them.
 */
export class Content {
  /** All of it. Only the same version of acdat can read them, so they are not for keeping. */
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly #pack: PackedContent;
  readonly #weenies = new Map<number, Weenie>();
  #summaries: WeenieSummary[] | undefined;
  #events: Map<string, number> | undefined;

  /** Takes the `bytes` of another, without copying them. */
  constructor(bytes: Uint8Array<ArrayBuffer>) {
    packs.set(this, this.#pack = new PackedContent(bytes));
    this.bytes = this.#pack.bytes;
  }

  /** How much it holds. */
  get counts(): ContentCounts {
    const { header } = this.#pack;
    return {
      weenies: this.#pack.keys(Section.weenies).length,
      instances: header[Header.instances],
      landblocks: header[Header.populatedLandblocks],
      links: header[Header.links],
      encounters: header[Header.encounters],
      pointsOfInterest: this.pointsOfInterest().length,
    };
  }

  /** The number, names and type of every weenie, in order of wcid. */
  weenies(): readonly WeenieSummary[] {
    return this.#summaries ??= Array.from(
      this.#pack.keys(Section.weenies),
      (wcid, index) => this.#summary(wcid, index),
    );
  }

  /** The same for one weenie, or `undefined` if there is none. */
  summary(wcid: number): WeenieSummary | undefined {
    const index = this.#pack.find(Section.weenies, wcid);
    return index < 0 ? undefined : this.#summary(wcid, index);
  }

  /** A whole weenie, or `undefined` if there is none. */
  weenie(wcid: number): Weenie | undefined {
    const kept = this.#weenies.get(wcid), index = kept ? 0 : this.#pack.find(Section.weenies, wcid);
    if (kept || index < 0) return kept;
    if (this.#weenies.size === KEPT_WEENIES) this.#weenies.clear();
    const weenie = this.#decode(wcid, index);
    this.#weenies.set(wcid, weenie);
    return weenie;
  }

  /** A weenie's `positions`, without the cost of the rest. */
  positions(wcid: number): Map<number, Position> {
    const index = this.#pack.find(Section.weenies, wcid);
    const rows = this.#pack.rows<FrameRow & { type: number }>(
      Section.weenies,
      index,
      tables.POSITIONS,
    );
    return new Map(rows.map((row) => [row.type, positionOf(row)]));
  }

  /** The landblocks that have instances or encounters, in order. With a wcid, those that place it. */
  landblocks(wcid?: number): number[] {
    if (wcid === undefined) return [...this.#pack.keys(Section.landblocks)];
    return this.#pack.landblocksOf(wcid);
  }

  /** The rows of the landblock `0xXXYY`, as they are stored. */
  landblock(landblock: number): LandblockRows {
    const index = this.#pack.find(Section.landblocks, landblock);
    const rows = <Row>(table: tables.Table): Row[] =>
      this.#pack.rows(Section.landblocks, index, table);
    return {
      instances: rows<Flat<LandblockRows["instances"][0]>>(tables.INSTANCE).map((row) => (
        { guid: row.guid, wcid: row.wcid, position: positionOf(row), isLinkChild: row.isLinkChild }
      )),
      links: rows(tables.LINK),
      encounters: rows(tables.ENCOUNTER),
    };
  }

  /** The rows of a table of wielded treasure, in order. */
  treasure(type: number): TreasureRow[] {
    const index = this.#pack.find(Section.treasure, type);
    return this.#pack.rows(Section.treasure, index, tables.TREASURE);
  }

  /** Names for places. Each is where the portal `wcid` leads. */
  pointsOfInterest(): { name: string; wcid: number }[] {
    return this.#pack.rows(Section.names, 0, tables.POINT_OF_INTEREST);
  }

  /** The stored state of an event, named in any letter case. 4 is on. */
  eventState(name: string): number | undefined {
    this.#events ??= new Map(
      this.#pack.rows<{ name: string; state: number }>(Section.names, 0, tables.EVENT)
        .map(({ name, state }) => [name.toLowerCase(), state]),
    );
    return this.#events.get(name.toLowerCase());
  }

  #summary(wcid: number, index: number): WeenieSummary {
    const pack = this.#pack;
    const [{ className, type }] = pack.rows<WeenieSummary>(Section.weenies, index, tables.WEENIE);
    // The name has the lowest number in use.
    const texts = (most: number): { type: number; value: string }[] =>
      pack.rows(Section.weenies, index, tables.STRINGS, most);
    let [text] = texts(1);
    if (text?.type === 0) text = texts(2)[1];
    return { wcid, className, name: text?.type === Text.Name && text.value || className, type };
  }

  #decode(wcid: number, index: number): Weenie {
    const rows = <Row>(table: tables.Table): Row[] =>
      this.#pack.rows(Section.weenies, index, table);
    const properties = <Value>(table: tables.Table): Map<number, Value> =>
      new Map(rows<{ type: number; value: Value }>(table).map(({ type, value }) => [type, value]));
    return {
      ...this.#summary(wcid, index),
      ints: properties(tables.INTS),
      int64s: properties(tables.INT64S),
      bools: properties(tables.BOOLS),
      floats: properties(tables.FLOATS),
      strings: properties(tables.STRINGS),
      dataIds: properties(tables.DATA_IDS),
      instanceIds: properties(tables.INSTANCE_IDS),
      positions: this.positions(wcid),
      createList: rows<CreateListRow>(tables.CREATE_LIST),
      generatorRows: rows<Flat<GeneratorRow>>(tables.GENERATOR).map((row) => {
        const { probability, wcid, initCreate, maxCreate, whereCreate, template, shade } = row;
        const position = positionOf(row);
        return { probability, wcid, initCreate, maxCreate, whereCreate, template, shade, position };
      }),
      animPartChanges: rows(tables.ANIM_PARTS),
      textureChanges: rows(tables.TEXTURE_MAP),
      subPalettes: rows(tables.PALETTES),
    };
  }
}
