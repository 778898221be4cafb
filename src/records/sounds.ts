import { bytes, list } from "../binary/lists.ts";
import { f32, i32, idOf, u32 } from "../binary/numbers.ts";
import { recursive } from "../binary/recursive.ts";
import { countOf, struct } from "../binary/struct.ts";
import { inPortal, type RecordType, recordType } from "./record_type.ts";

/** One sound. */
export interface Wave {
  /** The record's id. */
  id: number;
  /** A Windows WAVEFORMATEX. Its first 16-bit word is 1 for PCM, or 0x55 for MP3. */
  header: Uint8Array;
  /** The samples, or the MP3 stream. */
  data: Uint8Array;
}

/** Sounds, 0x0A000000 to 0x0A00FFFF. */
export const Wave: RecordType<Wave> = recordType(
  "Wave",
  { ...inPortal(0x0A000000, 0x0A00FFFF), isBulk: true },
  struct<Wave>({
    id: u32,
    _headerSize: countOf(i32, "header"),
    _dataSize: countOf(i32, "data"),
    header: bytes("_headerSize"),
    data: bytes("_dataSize"),
  }),
);

/** One of the sounds that may play for an event. */
export interface SoundEntry {
  /** A Wave, or 0. */
  id: number;
  /** Decides which sounds play when there are too many. */
  priority: number;
  /** The chance that it plays. */
  probability: number;
  /** From 0 to 1. */
  volume: number;
}

/** A node of a SoundTable. In retail the root's children are the events, and have no children. */
export interface SoundNode {
  /** The event, such as a footstep or a wound; 0 at the root. */
  key: number;
  /** What may play. */
  entries: SoundEntry[];
  /** The nodes below. */
  children: SoundNode[];
}

/** The sounds that an object makes. */
export interface SoundTable {
  /** The record's id. */
  id: number;
  /** The top of the tree. */
  root: SoundNode;
}

const soundEntry = struct<SoundEntry>({
  id: idOf("Wave"),
  priority: f32,
  probability: f32,
  volume: f32,
});

/** Sound tables, 0x20000000 to 0x2000FFFF. */
export const SoundTable: RecordType<SoundTable> = recordType(
  "SoundTable",
  inPortal(0x20000000, 0x2000FFFF),
  struct<SoundTable>({
    id: u32,
    root: recursive<SoundNode>((node) =>
      struct<SoundNode>({ key: u32, entries: list(soundEntry), children: list(node) })
    ),
  }),
);
