import { tolerate } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import type { Content } from "../../content/content.ts";
import { DAT_KINDS, type Dats } from "../../dat/dats.ts";
import { iterationOf } from "../../inspect/describe.ts";
import { changedRecords } from "../../inspect/diff.ts";
import {
  decodeRecord,
  keyOf,
  listRecords,
  type RecordKey,
  type StoredRecord,
} from "../../dat/stored_records.ts";
import { usesOfAny } from "../../inspect/refs.ts";
import type { RecordType } from "../../records/record_type.ts";
import { Environment } from "../../records/env_cell.ts";
import { GfxObj } from "../../records/gfx_obj.ts";
import { RenderSurface, SurfaceTexture } from "../../records/images.ts";
import { Iteration } from "../../records/iteration.ts";
import { LandBlockInfo } from "../../records/land_block.ts";
import type { DatKind } from "../../records/record_type.ts";
import { REGION_ID } from "../../records/region.ts";
import { Setup } from "../../records/setup.ts";
import { nodesOf } from "../geometry/trees.ts";
import { contentProblems } from "./content_rules.ts";
import { checkImageChange, checkPair } from "./image_rules.ts";
import { checkShown } from "./mesh_rules.ts";
import { RecordRules } from "./record_rules.ts";
import { type Report, type RuleName, RULES, type Severity } from "./rules.ts";

/** A rule that something breaks. */
export interface LintFinding {
  /** The rule's name. */
  rule: string;
  /** How bad it is. */
  severity: Severity;
  /** What breaks it, such as `Setup 0x02000001`. */
  subject: string;
  /** The record, unless it is the server's content. */
  record?: RecordKey;
  /** The loose file that the record came from, if it did. */
  file?: string;
  /** What is wrong. */
  problem: string;
  /** What happens in the game. */
  effect: string;
  /** What to do. */
  mend: string;
}

/** Options of {@link lintDats}. */
export interface LintOptions {
  /** The dats before the mod. By default, the same files without the changes that lie over them. */
  original?: Dats;
  /** Checks every record, and not only what the mod changes. Retail breaks some rules. */
  all?: boolean;
  /** Also finds weenies whose records are missing, and instances that the mod leaves astray. */
  content?: Content;
}

/** ACE has no type for ids that begin so. */
const UNSENDABLE = /^0x(07|24|7[9A-F])/;

const nameOf = ({ dat, id }: RecordKey): string => `${dat} ${id}`;

function storedIn(dats: Dats, { dat, type, id }: RecordKey): StoredRecord | undefined {
  const entry = tolerate(() => {}, () => dats.file(dat)?.entry(id));
  return entry && { dat, type, id, entry };
}

function findingOf(rule: RuleName, subject: string, problem: string): LintFinding {
  const [severity, effect, mend] = RULES[rule];
  return { rule, severity, subject, problem, effect, mend };
}

export function formatFinding({ subject, file, problem, effect, mend, rule }: LintFinding): string {
  return `${file ? `${file}: ` : ""}${subject}: ${problem}, so ${effect}; ${mend} (${rule})`;
}

/** The records that a change can break, though they are the same. */
function* dependants(before: Dats, after: Dats, changed: RecordKey[]): Generator<RecordKey> {
  for (
    const landblock of new Set(
      changed.filter(({ dat }) => dat === "cell").map(({ id }) => id >>> 16),
    )
  ) {
    const first = landblock * 2 ** 16;
    for (const { id } of after.file("cell")!.entries(first, first + 0xFFFF, () => {})) {
      yield keyOf("cell", id);
    }
  }
  const inPortal = changed.filter((key) => key.dat !== "cell" && storedIn(before, key));
  const ofUse = inPortal.filter((key) => key.type === Environment || !storedIn(after, key));
  const usersOf = (keys: RecordKey[], only?: RecordType): Iterable<RecordKey> =>
    usesOfAny(after, new Set(keys.map(({ id }) => id)), () => {}, only).map(({ user }) => user);
  yield* usersOf(ofUse);
  const hasOpenings = (dats: Dats, id: number): boolean =>
    nodesOf(tolerate(() => {}, () => dats.get(GfxObj, id))?.drawingBSP?.root).some(({ portals }) =>
      portals.length > 0
    );
  const shells = inPortal.filter(({ type, id }) =>
    type === GfxObj && (hasOpenings(before, id) || hasOpenings(after, id))
  );
  yield* usersOf(shells, LandBlockInfo);
  if (changed.some(({ type }) => type === SurfaceTexture)) yield keyOf("portal", REGION_ID);
}

/** For each new GfxObj of a changed Setup, the one whose place it takes, and whose collision it may have. */
function formerParts(before: Dats, after: Dats, changed: RecordKey[]): Map<number, number> {
  return new Map(
    changed.filter(({ type }) => type === Setup).flatMap(({ id }) => {
      const [olds, nows] = [before, after].map((dats) =>
        tolerate(() => {}, () => dats.get(Setup, id).parts) ?? []
      );
      return nows.slice(0, olds.length).map((part, at): [number, number] => [part, olds[at]]);
    }),
  );
}

/** Whether a server can send a change to its clients. Only dats on the disk have their stamps. */
function checkStamp(
  old: StoredRecord | undefined,
  now: StoredRecord | undefined,
  key: RecordKey,
  levels: number[],
  report: Report,
): void {
  const [before, after] = levels,
    isRaised = after > before,
    stamp = now?.entry.offset ? now.entry.iteration : undefined;
  if (key.type === Iteration) {
    if (old && stamp !== undefined && stamp > old.entry.iteration) {
      report("unsendable", "its own entry is stamped");
    }
  } else if (!now) {
    if (isRaised && key.dat !== "cell") report("unsent-deletion", "it is deleted");
  } else if (stamp! > after) {
    report("iteration-runs", `its iteration ${stamp} is above the dat's ${after}`);
  } else if (isRaised && stamp! <= before) {
    report("unstamped", `it changed, but keeps iteration ${stamp}`);
  } else if (isRaised && key.dat !== "cell" && UNSENDABLE.test(formatId(key.id))) {
    report("unsendable", "ACE cannot send this id");
  }
}

/**
 * What a mod breaks of the rules of the client and of ACE, worst first. It looks at the records that
 * changed and those that depend on them, and leaves out what the original already breaks.
 */
export function lintDats(
  dats: Dats,
  { original, all = false, content }: LintOptions = {},
): LintFinding[] {
  using unchanged = original ? undefined : dats.fork({ changes: false });
  const before = original ?? unchanged!, findings: LintFinding[] = [];
  const changed = [...changedRecords(before, dats, () => {})],
    changedNames = new Set(changed.map(nameOf));
  const isChanged = (key: RecordKey): boolean => changedNames.has(nameOf(key));
  const [oldRules, rules] = [before, dats].map((dats) => new RecordRules(dats));
  const levelOf = (dats: Dats, dat: DatKind): number =>
    dats.file(dat) && tolerate(() => {}, () => iterationOf(dats, dat)) || 0;
  const levels = new Map(DAT_KINDS.map((dat) => [dat, [levelOf(before, dat), levelOf(dats, dat)]]));
  const seen = new Set<string>(), former = formerParts(before, dats, changed);

  function check(key: RecordKey): void {
    const { dat, type, id } = key, old = storedIn(before, key), now = storedIn(dats, key);
    const found = new Map<string, [RuleName, string]>();
    const report: Report = (rule, problem) => found.set(`${rule} ${problem}`, [rule, problem]);
    const value = now && rules.check(now, report);
    const model = old ??
      (type === GfxObj && former.has(id) && storedIn(before, { ...key, id: former.get(id)! }));
    if (model && found.size > 0 && !all) {
      oldRules.check(model, (rule, problem) => found.delete(`${rule} ${problem}`));
    }
    if (isChanged(key)) {
      const oldValue = old && tolerate(() => {}, () => decodeRecord(before, old));
      checkStamp(old, now, key, levels.get(dat)!, report);
      if (value && type === GfxObj) checkShown(dats, value as GfxObj, report);
      if (value && type === RenderSurface) checkPair(dats, key, rules.uses, isChanged, report);
      if (value && oldValue && type === RenderSurface) {
        checkImageChange(oldValue as RenderSurface, value as RenderSurface, rules.uses, report);
      }
    }
    const file = dats.origin.overlay?.[dat]?.get(id)?.file;
    for (const [rule, problem] of found.values()) {
      findings.push({
        ...findingOf(rule, `${type.name} ${formatId(id)}`, problem),
        record: { dat, type, id },
        file,
      });
    }
  }

  for (const key of changed) check(key);
  for (const key of all ? listRecords(dats, {}, () => {}) : dependants(before, dats, changed)) {
    if (!isChanged(key) && (all || seen.size < seen.add(nameOf(key)).size)) check(key);
  }
  for (
    const [subject, rule, problem] of content ? contentProblems(before, dats, changed, content) : []
  ) {
    findings.push(findingOf(rule, subject, problem));
  }
  const order: Severity[] = ["crash", "error", "warning"];
  return findings.sort((a, b) => order.indexOf(a.severity) - order.indexOf(b.severity));
}
