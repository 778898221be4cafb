import { tolerate } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import type { Json } from "../../binary/json.ts";
import { BlockReader } from "../../dat/blocks.ts";
import { DAT_KINDS, type Dats, sourceAt } from "../../dat/dats.ts";
import { COUNT_WORD, idAt, isLeaf, MAX_ENTRIES, NODE_WORDS } from "../../dat/node.ts";
import { keyOf, type StoredRecord, Unknown } from "../../dat/stored_records.ts";
import { Iteration } from "../../records/iteration.ts";
import type { DatKind } from "../../records/record_type.ts";
import { RECORD_TYPES } from "../../records/registry.ts";
import { describeDats } from "../describe.ts";
import { jsonOf } from "../field_changes.ts";
import type { Finding } from "../finding.ts";
import { COMPLETE_CELL_RECORDS, DAT_FACTS } from "./dat_facts.ts";
import { match, type OnFact } from "./pattern.ts";
import { LOCAL_FACTS, TABLE_FACTS } from "./table_facts.ts";
import { FIRM_TALLIES, SOFT_TALLIES, type Tally } from "./tallies.ts";
import {
  CELL_FACTS,
  GRAPHICS_FACTS,
  type RecordFacts,
  SOFT_GRAPHICS_FACTS,
} from "./world_facts.ts";

export const RECORD_FACTS: [dat: DatKind, facts: RecordFacts, isFirm: boolean][] = [
  ["portal", GRAPHICS_FACTS, true],
  ["portal", SOFT_GRAPHICS_FACTS, false],
  ["portal", TABLE_FACTS, true],
  ["cell", CELL_FACTS, true],
  ["local", LOCAL_FACTS, true],
];

const TALLIES = [...FIRM_TALLIES, ...SOFT_TALLIES];
const TALLIES_BY_TYPE = Map.groupBy(TALLIES, ({ type }) => type);

/** Damage is reported by the checks that do not need retail, so here it only makes facts fail. */
const reportedElsewhere = (): void => {};

function describeRoot(dats: Dats, dat: DatKind): Record<string, Json> {
  const { blockSize, rootBlock } = dats.file(dat)!.header;
  const source = sourceAt(dats.origin[dat]!);
  try {
    const bytes = new BlockReader(source, blockSize).read(rootBlock, 4 * NODE_WORDS);
    const node = new Uint32Array(bytes.slice().buffer);
    const length = Math.min(node[COUNT_WORD], MAX_ENTRIES);
    return { rootIsLeaf: isLeaf(node), rootIds: Array.from({ length }, (_, at) => idAt(node, at)) };
  } finally {
    source.close();
  }
}

/** Compares dats with what is known of retail's. A scan shows it each record, then finishes it. */
export class RetailCheck {
  readonly #dats: Dats;
  readonly #report: (finding: Finding, isFirm: boolean) => void;
  readonly #sums = new Map<Tally, { sum: number; firstId: number }>();
  readonly #oddEntries = new Map<DatKind, number>();
  #cellRecords = 0;
  readonly #score = { checked: 0, held: 0 };

  constructor(dats: Dats, report: (finding: Finding, isFirm: boolean) => void) {
    this.#dats = dats;
    this.#report = report;
  }

  countEntry({ dat, type, entry: { flags, version } }: StoredRecord): void {
    if (dat === "cell") this.#cellRecords++;
    const isUsual = flags === 0 && (type === Iteration ? version === 1 : version >> 1 === 1);
    if (!isUsual) this.#oddEntries.set(dat, 1 + (this.#oddEntries.get(dat) ?? 0));
  }

  countValue({ dat, type, id }: StoredRecord, value: unknown, bytes: Uint8Array): void {
    for (const tally of TALLIES_BY_TYPE.get(type) ?? []) {
      if (tally.dat && tally.dat !== dat) continue;
      const count = tolerate(
        reportedElsewhere,
        () => tally.count(value as never, bytes, this.#dats),
      );
      if (!count) continue;
      const { sum, firstId } = this.#sums.get(tally) ?? { sum: 0, firstId: id };
      this.#sums.set(tally, { sum: sum + Number(count), firstId });
    }
  }

  finish(): { checked: number; held: number } {
    for (const dat of DAT_KINDS.filter((dat) => !this.#dats.file(dat))) {
      this.#report({ dat, reason: "it is not open, so its facts were not checked" }, false);
    }
    this.#checkDats();
    this.#checkTallies();
    for (const [dat, facts, isFirm] of RECORD_FACTS) {
      if (this.#dats.file(dat)) this.#checkRecords(dat, facts, isFirm);
    }
    return this.#score;
  }

  #about(where: Omit<Finding, "reason">, isFirm: boolean): OnFact {
    return (reason) => {
      this.#score.checked++;
      if (reason === undefined) this.#score.held++;
      else this.#report({ ...where, reason }, isFirm);
    };
  }

  /** Whether the record may just be of a place that the dat's owner never visited. */
  #isUnvisited(dat: DatKind, id: number): boolean {
    return dat === "cell" && this.#cellRecords < COMPLETE_CELL_RECORDS &&
      !tolerate(reportedElsewhere, () => this.#dats.file(dat)!.entry(id));
  }

  #checkDats(): void {
    const summaries = describeDats(this.#dats, reportedElsewhere);
    for (const { dat, header, iteration, records, types } of summaries) {
      const byType = (total: "records" | "bytes"): Record<string, number> =>
        Object.fromEntries(
          [...RECORD_TYPES, Unknown].map(({ name }) => [name, types[name]?.[total] ?? 0]),
        );
      const json = {
        header: { ...header, majorVersion: header.majorVersion.toHex() },
        iteration: iteration ?? null,
        ...tolerate(reportedElsewhere, () => describeRoot(this.#dats, dat)),
        records: { all: records, ...byType("records") },
        bytes: byType("bytes"),
      };
      const { firm, soft, entries } = DAT_FACTS[dat];
      const onFirmFact = this.#about({ dat }, true);
      match(json, firm, onFirmFact);
      match(json, soft, this.#about({ dat }, false));
      const odd = this.#oddEntries.get(dat) ?? 0;
      match(odd, 0, onFirmFact, "the number of entries with flags or an unusual version");
      for (const [key, pattern] of Object.entries(entries)) {
        const id = Number(key);
        const entry = tolerate(reportedElsewhere, () => this.#dats.file(dat)!.entry(id));
        const where = { dat, id, type: keyOf(dat, id).type.name };
        const onFact = this.#about(where, !this.#isUnvisited(dat, id));
        if (pattern === null) onFact(entry && "it exists, but retail lacks it");
        else match(entry && { ...entry }, pattern, onFact, "its entry");
      }
    }
  }

  #checkTallies(): void {
    for (const tally of TALLIES) {
      const { type, dat = type.dats.includes("portal") ? "portal" : type.dats[0], what, retail } =
        tally;
      if (!this.#dats.file(dat)) continue;
      const { sum = 0, firstId } = this.#sums.get(tally) ?? {};
      const example = firstId === undefined ? "" : ` (first ${formatId(firstId)})`;
      this.#about({ dat, type: type.name }, FIRM_TALLIES.includes(tally))(
        sum === retail ? undefined : `records ${what}: ${sum}${example}, but ${retail} in retail`,
      );
    }
  }

  #checkRecords(dat: DatKind, facts: RecordFacts, isFirm: boolean): void {
    for (const [key, pattern] of Object.entries(facts)) {
      const { type, id } = keyOf(dat, Number(key));
      const json = tolerate(reportedElsewhere, () => jsonOf(type, this.#dats.get(type, id)));
      const where = { dat, id, type: type.name };
      const onFact = this.#about(where, isFirm && !this.#isUnvisited(dat, id));
      if (json) match(json, pattern, onFact);
      else onFact("it is missing or bad, but retail has it");
    }
  }
}
