// A generated dump with the tables, the counts of rows and the size of ACE's world database.
import { Random } from "../../src/demo/kit/random.ts";

export const WEENIES = 43_911;
const INSTANCES = 365_183, LANDBLOCKS = 4_520, LINKS = 304_351, ENCOUNTERS = 165_465;

/** mariadb-dump starts another statement after this many bytes. */
const STATEMENT_SIZE = 1 << 20;

const DATE = "'2021-11-01 00:00:00'";
const WORDS = "the of a drudge portal Holtburg\\'s ancient rat sword you have been granted shadow"
  .split(" ");

export const landblockNumber = (index: number): number => 1 + 14 * index;

/** Each table's count of rows, and the values of a row. The last three are of those that are skipped. */
function tablesOf(random: Random): Record<string, [number, (row: number) => unknown[]]> {
  const whole = (limit: number): number => Math.floor(random.range(0, limit));
  const float = (limit: number): number =>
    random.chance(0.3) ? 0 : +random.spread(limit).toPrecision(6);
  const text = (words: number): string =>
    `'${Array.from({ length: words }, () => random.pick(WORDS)).join(" ")}'`;
  const bit = (): string => random.chance(0.5) ? "'\\0'" : "'\x01'";
  const frame = (): number[] => [float(192), float(192), float(99), float(1), 0, 0, float(1)];
  const owned = (
    count: number,
    values: (place: number) => unknown[],
  ): [number, (row: number) => unknown[]] => [
    count,
    (
      row,
    ) => [
      row + 1,
      1 + Math.floor(row * WEENIES / count),
      ...values(row % Math.ceil(count / WEENIES) + 1),
    ],
  ];
  const perBlock = Math.ceil(INSTANCES / LANDBLOCKS);
  const blockOf = (row: number): number => landblockNumber(Math.floor(row / perBlock));
  const guidOf = (row: number): number => 0x70000000 + 0x1000 * blockOf(row) + row % perBlock;
  // Keys must count up within an owner, as they do in a dump.
  const properties = (
    count: number,
    value: () => unknown,
  ): [number, (row: number) => unknown[]] => {
    let [last, type] = [0, 0];
    return [count, (row) => {
      const wcid = 1 + Math.floor(row * WEENIES / count);
      type = wcid === last ? type + 1 + whole(12) : 1;
      return [row + 1, last = wcid, type, value()];
    }];
  };
  return {
    encounter: [
      ENCOUNTERS,
      (row) => [row + 1, Math.floor(row / 4.4), 1 + whole(9000), row % 8, whole(8), DATE],
    ],
    landblock_instance: [INSTANCES, (row) => {
      const cell = blockOf(row) * 0x10000 + whole(600);
      return [guidOf(row), blockOf(row), 1 + whole(2000), cell, ...frame(), bit(), DATE];
    }],
    landblock_instance_link: [
      LINKS,
      (row) => [row + 1, guidOf(row - row % 9), guidOf(row + 1), DATE],
    ],
    weenie: [WEENIES, (row) => [row + 1, `'ace${row}-someclassname'`, whole(70), DATE]],
    weenie_properties_bool: properties(160_000, bit),
    weenie_properties_create_list: owned(
      75_000,
      () => [whole(10), whole(WEENIES), 0, 0, float(1), bit()],
    ),
    weenie_properties_d_i_d: properties(210_000, () => 0x02000000 + whole(0x8000000)),
    weenie_properties_float: properties(330_000, () => +random.range(0, 9).toFixed(whole(3))),
    weenie_properties_generator: owned(
      25_000,
      () => [float(1), whole(WEENIES), 600, 1, 1, 1, 4, -1, 0, 0, 0, ...frame()],
    ),
    weenie_properties_int: properties(520_000, () => whole(10 ** whole(7))),
    weenie_properties_string: properties(80_000, () => text(1 + whole(14))),
    weenie_properties_emote_action: owned(
      150_000,
      () => [whole(99), 0, 1, text(whole(14)), ...Array(34).fill("NULL")],
    ),
    weenie_properties_body_part: owned(60_000, () => Array.from({ length: 26 }, () => whole(200))),
    weenie_properties_skill: owned(620_000, () => [whole(50), 0, 3, 0, whole(400), 0, float(999)]),
  };
}

/** `share` keeps that much of the start of each table. */
export function writeDump(path: string, share: number = 1): void {
  using file = Deno.openSync(path, { write: true, createNew: true });
  for (const [table, [rows, valuesOf]] of Object.entries(tablesOf(new Random(1)))) {
    const count = rows * share;
    for (let row = 0; row < count;) {
      let sql = `INSERT INTO \`${table}\` VALUES`;
      while (row < count && sql.length < STATEMENT_SIZE) sql += `\n(${valuesOf(row++)}),`;
      const bytes = new TextEncoder().encode(`${sql.slice(0, -1)};\n`);
      for (let done = 0; done < bytes.length;) done += file.writeSync(bytes.subarray(done));
    }
  }
}
