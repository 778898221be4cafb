// The part of `refs` that is about a server's content.

import { formatId } from "../base/ids.ts";
import type { Content } from "../content/content.ts";
import { placesOf } from "../content/places.ts";
import { usesOf, weeniesHaving, weeniesUsing, type WeenieUse } from "../content/uses.ts";
import type { Dats } from "../dat/dats.ts";
import { recordTypeOf } from "../records/registry.ts";
import { formatLandblock } from "../space/landblocks.ts";
import { formatPlace } from "../landblock/towns.ts";
import { describeWeenie } from "./content_options.ts";
import { note, print, writeJson } from "./output.ts";

function describe(content: Content, wcid: number): string {
  const weenie = content.summary(wcid);
  return weenie ? describeWeenie(weenie) : `${wcid} (missing)`;
}

function printWeenies(content: Content, uses: WeenieUse[], json: boolean | undefined): void {
  for (const { wcid, as } of uses) {
    const { name, className } = content.summary(wcid) ?? {};
    if (json) writeJson(JSON.stringify({ kind: "weenie", wcid, name, className, as }));
    else print(`weenie ${describe(content, wcid)}  ${as}`);
  }
}

/** Gives whether there were any. */
export function listWeeniesUsing(content: Content, id: number, json?: boolean): boolean {
  const uses = weeniesUsing(content, id);
  printWeenies(content, uses, json);
  return uses.length > 0;
}

/** Where a weenie is placed, and which others make or carry it. */
export function listUsersOfWeenie(content: Content, wcid: number, json?: boolean): void {
  const users = weeniesHaving(content, wcid);
  let isPlaced = false;
  for (const { place, guid, generator } of placesOf(content, wcid)) {
    const kind = guid === undefined ? "encounter" : "instance", at = formatPlace(place);
    const landblock = formatLandblock(place.landblock);
    const by = generator === undefined ? "" : `  by generator ${describe(content, generator)}`;
    if (json) writeJson(JSON.stringify({ kind, guid, landblock, at, generator }));
    else print(`${kind}${guid === undefined ? "" : ` ${formatId(guid)}`} at ${at}${by}`);
    isPlaced = true;
  }
  printWeenies(content, users, json);
  if (!isPlaced) note(`Weenie ${describe(content, wcid)} is placed nowhere.`);
}

/** The records that a weenie names, and the weenies that it makes or carries. */
export function listUsedByWeenie(dats: Dats, content: Content, wcid: number, json?: boolean): void {
  const { records, weenies } = usesOf(content, wcid);
  for (const { id, as } of records) {
    const type = recordTypeOf("portal", id);
    if (!type) continue;
    const exists = dats.has(type, id);
    if (json) writeJson(JSON.stringify({ id: formatId(id), type: type.name, exists, as }));
    else print(`${formatId(id)}  ${type.name}  ${as}${exists ? "" : "  (missing)"}`);
  }
  printWeenies(content, weenies, json);
}
