/** What reading and populating refuse to go past. Each is far above ACE's whole database. */
export const CONTENT_LIMITS = {
  /** The most bytes in one SQL statement. A dump's have 1 MB. */
  statementSize: 64 * 2 ** 20,
  /** The most bytes in a JSON file. */
  jsonSize: 256 * 2 ** 20,
  /** The most files in a folder or a zip. */
  files: 1_000_000,
  /** The most bytes in a zip, once inflated. */
  zipSize: 4 * 2 ** 30,
  /** The most bytes in the rows that are kept, deleted ones included. The database has 50 MB. */
  rowBytes: 512 * 2 ** 20,
  /** The most comparisons in a WHERE, with its brackets multiplied out. */
  comparisons: 2 ** 16,
  /** The deepest that brackets may nest in a WHERE. */
  brackets: 32,
  /** The most comparisons that all DELETEs and UPDATEs may make in searching for their rows. */
  searchedRows: 2 ** 28,
  /** The most problems that are named for one file. */
  problems: 100,
  /** The longest chain of generators that make generators. */
  generatorDepth: 16,
  /** The most weenies in one landblock. */
  landblockWeenies: 2 ** 14,
  /** The most rows that a landblock's generators and creatures may look at. */
  landblockRolls: 2 ** 24,
} as const;
