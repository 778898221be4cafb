/** What acdat refuses to go past. Each is far above anything in the retail files. */
export const LIMITS: {
  /** The most bytes that a compressed record may inflate to. */
  readonly inflatedSize: number;
  /** The most pixels along either side of an image. */
  readonly imageSide: number;
  /** The deepest that structures may nest in a record: BSP nodes, properties, interface elements. */
  readonly nesting: number;
  /** The most levels in a dat's directory. */
  readonly directoryDepth: number;
} = { inflatedSize: 64 * 2 ** 20, imageSide: 4096, nesting: 512, directoryDepth: 16 };
