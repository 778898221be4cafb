// Applies the rules that concern one record, whatever it was before.

import { tolerate } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import type { Dats } from "../../dat/dats.ts";
import { COMPRESSED } from "../../dat/node.ts";
import { decodeRecord, ownIdOf, type StoredRecord, Unknown } from "../../dat/stored_records.ts";
import { referencesFrom } from "../../inspect/refs.ts";
import { EnvCell, Environment } from "../../records/env_cell.ts";
import { GfxObj } from "../../records/gfx_obj.ts";
import { RenderSurface, SurfaceTexture } from "../../records/images.ts";
import { completeIteration, Iteration } from "../../records/iteration.ts";
import { LandBlock, LandBlockInfo } from "../../records/land_block.ts";
import type { RecordSource, RecordType } from "../../records/record_type.ts";
import { Region } from "../../records/region.ts";
import { Setup } from "../../records/setup.ts";
import { type Frame, isFiniteFrame } from "../../space/frame.ts";
import { type ImageUses, imageUsesIn } from "../image_uses.ts";
import { checkGround, checkImage, checkTexture } from "./image_rules.ts";
import { checkCell, checkInfo, checkLand } from "./land_rules.ts";
import { checkEnvironment, checkGfxObj, checkSetup } from "./mesh_rules.ts";
import type { Report } from "./rules.ts";

const MOST_KEPT = 4096;

/** The way to the first frame in a value that the client would refuse. */
function badFrameIn(value: unknown): string | undefined {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return undefined;
  if ("orientation" in value && "origin" in value) {
    const { w, x, y, z } = (value as Frame).orientation;
    const isUnit = Math.abs(w * w + x * x + y * y + z * z - 1) <= 0.001;
    return isUnit && isFiniteFrame(value as Frame) ? undefined : "";
  }
  for (const [key, item] of value instanceof Map ? value : Object.entries(value)) {
    const path = badFrameIn(item);
    if (path !== undefined) return `.${key}${path}`;
  }
}

export class RecordRules {
  readonly uses: ImageUses;
  readonly #dats: Dats;
  /** A landblock's cells ask for the same shapes and neighbours again and again. */
  readonly #source: RecordSource;

  constructor(dats: Dats) {
    const kept = new Map<string, unknown>();
    this.#dats = dats;
    this.uses = imageUsesIn(dats);
    this.#source = {
      has: (type, id) => dats.has(type, id),
      get<T>(type: RecordType<T>, id: number): T {
        if (kept.size > MOST_KEPT) kept.clear();
        return kept.getOrInsertComputed(`${type.name} ${id}`, () => dats.get(type, id)) as T;
      },
    };
  }

  /** Gives the record's value, unless it cannot be read. */
  check(record: StoredRecord, report: Report): unknown {
    const { type, id, entry } = record, dats = this.#dats;
    if (entry.flags & COMPRESSED) report("compressed", "it is stored compressed");
    if (type === Unknown) return void report("id-range", "no type has this id");
    const value = tolerate(
      ({ reason }) => report("unreadable", reason),
      () => decodeRecord(dats, record),
    );
    if (value === undefined) return undefined;
    const ownId = ownIdOf(value) ?? id, badFrame = badFrameIn(value);
    if (ownId !== id) report("own-id", `the id in it is ${formatId(ownId)}`);
    if (badFrame) report("frame", `${badFrame.slice(1)} is not a valid frame`);
    this.#checkReferences(record, report);
    if (type === GfxObj) checkGfxObj(value as GfxObj, report);
    if (type === Setup) checkSetup(value as Setup, report);
    if (type === Environment) checkEnvironment(value as Environment, report);
    if (type === RenderSurface) checkImage(value as RenderSurface, this.uses, report);
    if (type === SurfaceTexture) checkTexture(value as SurfaceTexture, report);
    if (type === Region) checkGround(dats, value as Region, report);
    if (type === LandBlock) checkLand(dats, value as LandBlock, id >>> 16, report);
    if (type === LandBlockInfo) checkInfo(this.#source, value as LandBlockInfo, id >>> 16, report);
    if (type === EnvCell) checkCell(this.#source, value as EnvCell, id, report);
    if (type === Iteration) {
      const complete = completeIteration((value as Iteration).currentIteration);
      if (Iteration.toJson(complete) !== Iteration.toJson(value as Iteration)) {
        report("iteration-runs", "it is not one run from 1");
      }
    }
    return value;
  }

  #checkReferences(record: StoredRecord, report: Report): void {
    const references = referencesFrom(this.#dats, record);
    // The larger image of a pair is only in the highres dat, which need not be there.
    const isOptional = record.type === SurfaceTexture && references.at(-1)?.exists;
    for (const { type, id } of isOptional ? [] : references.filter(({ exists }) => !exists)) {
      if (type === LandBlockInfo) continue;
      const rule = type === EnvCell || type === Environment ? "missing-cell" : "missing-record";
      report(rule, `it names ${type.name} ${formatId(id)}, which does not exist`);
    }
  }
}
