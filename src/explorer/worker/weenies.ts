import { DatError, tolerate, type Warn } from "../../base/errors.ts";
import type { Json } from "../../binary/json.ts";
import type { Content } from "../../content/content.ts";
import { type Look, weenieLook } from "../../content/look/look.ts";
import { weeniesNamed } from "../../content/names.ts";
import { placesOf, type WeeniePlace } from "../../content/places.ts";
import { destinationOf } from "../../content/positions.ts";
import { propertiesOf } from "../../content/property_names.ts";
import { Where } from "../../content/property_numbers.ts";
import { usesOf, weeniesHaving, type WeenieUse } from "../../content/uses.ts";
import type { Weenie, WeenieSummary } from "../../content/weenie.ts";
import type { Dats } from "../../dat/dats.ts";
import { recordTypeOf } from "../../records/registry.ts";
import { type Place, placeOf } from "../../space/places.ts";
import type { RgbaImage } from "../../texture/rgba_image.ts";
import { IconPainter } from "../../wiki/icon_painter.ts";
import { propertyCells } from "../../wiki/tables/property_cells.ts";
import { type Link, linkTo } from "./links.ts";

/** A common creature has tens of thousands, which take seconds to find. */
const MOST_PLACES = 1000;

/** All that the page shows of one weenie. */
export interface WeenieDetails extends WeenieSummary {
  look: Look;
  icon: RgbaImage | undefined;
  /** Its properties by name, and its lists. */
  fields: Json;
  destination: Place | undefined;
  places: WeeniePlace[];
  hasMorePlaces: boolean;
  /** The records that it names. */
  uses: Link[];
  /** The weenies that it makes or carries, and those that make or carry it. */
  has: WeenieUse[];
  users: WeenieUse[];
}

/** It does without the layers that the dats lack, as the demo's do. */
export function iconPainter(dats: Dats, warn: Warn): IconPainter {
  return new IconPainter(dats, (problem) => problem.code === "missing" || warn(problem));
}

/** Answers questions about weenies. It keeps what it reads, so make another when the dats change. */
export class WeenieReader {
  readonly #dats: Dats;
  readonly #content: Content;
  readonly #warn: Warn;
  readonly #painter: IconPainter;
  readonly #cellOf: ReturnType<typeof propertyCells>;

  constructor(dats: Dats, content: Content, warn: Warn) {
    this.#dats = dats;
    this.#content = content;
    this.#warn = warn;
    this.#painter = iconPainter(dats, warn);
    this.#cellOf = propertyCells(dats, content, warn);
  }

  /** Of the first weenie that has this wcid, class name or name. */
  details(text: string): WeenieDetails {
    const dats = this.#dats, content = this.#content, warn = this.#warn;
    const [summary] = weeniesNamed(content, text);
    if (!summary) throw new DatError("missing", `The content has no weenie “${text}”.`);
    const { wcid } = summary, weenie = content.weenie(wcid)!;
    const { records, weenies } = usesOf(content, wcid), destination = destinationOf(weenie);
    const places = placesOf(content, wcid).take(MOST_PLACES + 1).toArray();
    return {
      ...summary,
      look: weenieLook(dats, content, wcid, { warn }),
      icon: tolerate(warn, () => this.#painter.weenie(weenie)),
      fields: this.#fieldsOf(weenie),
      destination: destination && placeOf(destination),
      places: places.slice(0, MOST_PLACES),
      hasMorePlaces: places.length > MOST_PLACES,
      uses: [...new Set(records.map(({ id }) => id))].flatMap((id) => {
        const type = recordTypeOf("portal", id);
        return type ? linkTo(dats, type, id) : [];
      }),
      has: weenies,
      users: weeniesHaving(content, wcid),
    };
  }

  /** A number stays one, so that an id becomes a link, unless the game has a name for it. */
  #fieldsOf(weenie: Weenie): Json {
    const fields: Record<string, unknown> = {}, all = propertiesOf(weenie);
    for (const property of all) {
      const { kind, name, value } = property, cell = this.#cellOf(property, all);
      const isNamed = typeof value === "number" && typeof cell === "string" && /^\D/.test(cell);
      const key = name in fields || Number(name) ? `${name} of ${kind}` : name;
      fields[key] = isNamed ? `${cell} (${value})` : kind === "positions" ? cell : value;
    }
    const named = <Row extends { wcid: number }>(row: Row): Row => (
      { name: this.#content.summary(row.wcid)?.name ?? null, ...row }
    );
    const { animPartChanges, textureChanges, subPalettes } = weenie;
    const createList = weenie.createList.map(named);
    const generatorRows = weenie.generatorRows
      .map((row) => row.whereCreate & Where.Treasure ? row : named(row));
    const lists = { createList, generatorRows, animPartChanges, textureChanges, subPalettes };
    for (const [name, rows] of Object.entries(lists)) if (rows.length > 0) fields[name] = rows;
    return fields as Json;
  }
}
