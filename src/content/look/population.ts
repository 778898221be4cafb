import { DatError, tolerate, type Warn, warnOnce } from "../../base/errors.ts";
import { formatCount } from "../../base/format_count.ts";
import { mixBits } from "../../base/mix_bits.ts";
import { Quota } from "../../base/quota.ts";
import type { RecordSource } from "../../records/record_type.ts";
import { type Frame, placePoint, rotateAfter, turnTo } from "../../space/frame.ts";
import { formatLandblock, landblockOf } from "../../space/landblocks.ts";
import { outdoorPosition, type Position } from "../../space/places.ts";
import type { Content } from "../content.ts";
import { CONTENT_LIMITS } from "../limits.ts";
import { destinationOf, isIndoors, unitRotation, validPosition } from "../positions.ts";
import { Float, Int, PORTAL_DESTINATION, WeenieType, Where } from "../property_numbers.ts";
import type { Instance, Weenie } from "../weenie.ts";
import { Dice } from "./dice.ts";
import { generate, type Spawning } from "./generators.ts";
import { aboveZero, type Item } from "./items.ts";
import { OpenLand } from "./land.ts";
import { type Look, LookReader, type Visibility, visibilityOf } from "./look.ts";

/** A weenie that stands in the world. */
export interface PlacedWeenie {
  /** Its instance's. What has no instance gets one from 0x80000000 up, also unique in the world. */
  guid: number;
  /** What it is. */
  wcid: number;
  /** What players see it called. */
  name: string;
  /** Its kind, such as 7 for a portal. */
  type: number;
  /** Where it stands. Indoors, a generator's offset can take it out of this cell into the next. */
  position: Position;
  /** How it looks. */
  look: Look;
  /** Anything but `"shown"` comes only if it was asked for. */
  visibility: Visibility;
  /** The guid of the generator that made it. */
  generator?: number | undefined;
  /** Where it leads, if it is a portal. */
  destination?: Position | undefined;
}

/** What {@link populate} takes. */
export interface PopulateOptions {
  /** Also gives what players do not see, such as generators. The rest stays as it is. */
  hidden?: boolean;
  /** Is told of weenies that the content lacks, and of records that the dats lack. */
  warn?: Warn;
}

const FIRST_DYNAMIC_GUID = 0x80000000, DYNAMIC_GUIDS_PER_LANDBLOCK = 2 ** 15;

/** The GeneratorType whose rows turn with it. */
const RELATIVE = 1;

const FOR_LOOK = -1, FOR_ROWS = -2, FOR_PLACE = -3;

const NAMED_MISSING = 8;

/** Something that has come to be, and what it came from. */
interface Thing {
  item: Item;
  guid: number;
  position: Position;
  dice: Dice;
  /** Whether its height is that of the ground, and not one that somebody chose. */
  isOnGround: boolean;
  generator?: Thing;
  depth: number;
}

class Population {
  readonly placed: PlacedWeenie[] = [];
  readonly missing = new Set<number>();
  readonly #content: Content;
  readonly #landblock: number;
  readonly #wantsHidden: boolean;
  readonly #warn: Warn;
  readonly #looks: LookReader;
  readonly #land: () => OpenLand;
  readonly #things: Quota;
  readonly #rolls: Quota;
  /** The guids of the instances that exist. Some are children of several parents. */
  readonly #existing = new Set<number>();
  #dynamicGuids = 0;

  constructor(
    source: RecordSource,
    content: Content,
    landblock: number,
    hidden: boolean,
    warn: Warn,
  ) {
    const subject = `landblock ${formatLandblock(landblock)} has`;
    let land: OpenLand | undefined;
    this.#content = content;
    this.#landblock = landblock;
    this.#wantsHidden = hidden;
    this.#warn = warn;
    this.#looks = new LookReader(source, warn);
    this.#land = () => land ??= new OpenLand(source, landblock, warn);
    this.#things = new Quota(CONTENT_LIMITS.landblockWeenies, subject, "weenies");
    this.#rolls = new Quota(CONTENT_LIMITS.landblockRolls, subject, "rows to roll for");
  }

  fill(): void {
    const { instances, links, encounters } = this.#content.landblock(this.#landblock);
    const byGuid = new Map(instances.map((instance) => [instance.guid, instance]));
    const linksOf = Map.groupBy(links, ({ parent }) => parent);
    // The children of anything but a generator simply exist, and so on down.
    const queue = new Set(instances.filter(({ isLinkChild }) => !isLinkChild));
    for (const { guid } of queue) this.#existing.add(guid);
    for (const { guid, wcid, position } of queue) {
      const weenie = this.#weenie(wcid);
      if (!weenie) continue;
      const children = linksOf.get(guid)?.flatMap(({ child }) => byGuid.get(child) ?? []) ?? [];
      this.#add(this.#thing(weenie, guid, validPosition(position), guid, false), children);
      for (const child of weenie.generatorRows.length > 0 ? [] : children) {
        if (this.#claim(child.guid)) queue.add(child);
      }
    }
    for (const encounter of encounters) {
      const weenie = this.#weenie(encounter.wcid), origin = this.#land().encounter(encounter);
      if (!weenie || !origin) continue;
      const position = outdoorPosition(this.#landblock, { origin, orientation: turnTo(0) });
      const seed = mixBits(this.#landblock, encounter.cellX << 8 | encounter.cellY);
      this.#add(this.#thing(weenie, this.#dynamicGuid(), position, seed, true), []);
    }
  }

  #thing(
    weenie: Weenie,
    guid: number,
    position: Position,
    seed: number,
    isOnGround: boolean,
  ): Thing {
    const dice = new Dice(seed, this.#rolls);
    return { item: { weenie }, guid, position, dice, isOnGround, depth: 0 };
  }

  #weenie(wcid: number): Weenie | undefined {
    const weenie = this.#content.weenie(wcid);
    if (!weenie) this.missing.add(wcid);
    return weenie;
  }

  /** Gives false if the instance exists already. */
  #claim(guid: number): boolean {
    return this.#existing.size < this.#existing.add(guid).size;
  }

  #dynamicGuid(): number {
    return FIRST_DYNAMIC_GUID + DYNAMIC_GUIDS_PER_LANDBLOCK * this.#landblock +
      this.#dynamicGuids++;
  }

  #add(thing: Thing, children: Instance[]): void {
    const { item, guid, position, dice } = thing, { weenie } = item, { wcid, name, type } = weenie;
    const visibility = visibilityOf(weenie);
    this.#things.spend(1);
    if (visibility === "shown" || this.#wantsHidden) {
      const look = this.#looks.weenie(this.#content, item, dice.fork(FOR_LOOK));
      const placed: PlacedWeenie = { guid, wcid, name, type, position, look, visibility };
      if (thing.generator) placed.generator = thing.generator.guid;
      if (type === WeenieType.Portal || type === WeenieType.HousePortal) {
        const end = children.findLast(({ wcid }) => wcid === PORTAL_DESTINATION);
        placed.destination = end ? validPosition(end.position) : destinationOf(weenie, position);
      }
      this.placed.push(placed);
    }
    if (weenie.generatorRows.length === 0) return;
    if (thing.depth === CONTENT_LIMITS.generatorDepth) {
      const reason = `it makes generators more than ${thing.depth} deep, and the rest are left out`;
      return this.#warn(new DatError("limit", `weenie ${wcid}: ${reason}`));
    }
    for (
      const { row, index, count } of generate(this.#content, weenie, children, dice.fork(FOR_ROWS))
    ) {
      const isSeen = !(row.whereCreate & Where.Treasure) &&
        (row.whereCreate & (Where.Specific | Where.Scatter) || !(row.whereCreate & Where.Inside));
      const made = isSeen && row.wcid !== 0 && this.#weenie(row.wcid);
      if (!made) continue;
      dice.spend(count);
      // A child's guid seeds it, so that a new link changes no other child.
      for (let copy = 0; copy < count; copy++) {
        this.#spawn(thing, row, made, dice.fork(row.guid ?? index).fork(copy));
      }
    }
  }

  #spawn(generator: Thing, row: Spawning, weenie: Weenie, dice: Dice): void {
    const place = this.#placeOf(generator, row, dice.fork(FOR_PLACE));
    if (!place) return;
    const isInstance = row.guid !== undefined && this.#claim(row.guid);
    // A child of several generators would otherwise stand in itself.
    if (row.guid !== undefined && !isInstance && row.whereCreate & Where.Specific) return;
    const item = { weenie, template: aboveZero(row.template), shade: aboveZero(row.shade) };
    const guid = isInstance ? row.guid : this.#dynamicGuid();
    this.#add({ item, guid, ...place, dice, generator, depth: generator.depth + 1 }, []);
  }

  #placeOf(
    { item: { weenie }, position, isOnGround }: Thing,
    { whereCreate, position: given }: Spawning,
    dice: Dice,
  ): Pick<Thing, "position" | "isOnGround"> | undefined {
    const at = (frame: Partial<Frame>): Position =>
      validPosition(position, { ...position.frame, ...frame });
    const offset = given.cellId ? { x: 0, y: 0, z: 0 } : given.frame.origin;
    if (whereCreate & Where.Specific && given.cellId) {
      // A server refuses a place in another landblock.
      const isHere = given.cellId >>> 16 === this.#landblock;
      return isHere ? { position: validPosition(given), isOnGround: false } : undefined;
    }
    if (whereCreate & Where.Specific) {
      const origin = placePoint(position.frame, offset),
        turn = unitRotation(given.frame.orientation);
      // A camp in the wild is laid out for level ground, and a server's physics settles it.
      if (isOnGround) {
        const { x, y } = position.frame.origin, land = this.#land();
        origin.z += land.heightAt(origin.x, origin.y)! - land.heightAt(x, y)!;
      }
      const turns = weenie.ints.get(Int.GeneratorType) === RELATIVE;
      const orientation = turns ? rotateAfter(turn, position.frame.orientation) : turn;
      return { position: at({ origin, orientation }), isOnGround };
    }
    if (!(whereCreate & Where.Scatter)) return { position, isOnGround };
    const { x, y, z } = position.frame.origin;
    const middle = { x: x + offset.x, y: y + offset.y, z: z + offset.z };
    const radius = weenie.floats.get(Float.GeneratorRadius) ?? 0;
    const found = isIndoors(position) ? undefined : this.#land().scatter(middle, radius, dice);
    return { position: at({ origin: found ?? middle }), isOnGround: isOnGround || Boolean(found) };
  }
}

/**
 * All that a server puts in a landblock when it loads: instances, their linked children, and what
 * generators and encounters make by day. Every roll is seeded, so the result is always the same.
 * Past a limit, `warn` is told and the rest is left out.
 */
export function populate(
  source: RecordSource,
  content: Content,
  id: number,
  { hidden = false, warn = () => {} }: PopulateOptions = {},
): PlacedWeenie[] {
  const landblock = landblockOf(id);
  const population = new Population(source, content, landblock, hidden, warnOnce(warn));
  tolerate(warn, () => population.fill());
  const missing = [...population.missing].sort((a, b) => a - b);
  if (missing.length > 0) {
    const wcids = missing.slice(0, NAMED_MISSING).join(", ") +
      (missing[NAMED_MISSING] ? ", …" : "");
    const reason = `the content lacks ${formatCount(missing.length, "weenie")} that it places`;
    warn(new DatError("missing", `landblock ${formatLandblock(landblock)}: ${reason}: ${wcids}`));
  }
  return population.placed;
}
