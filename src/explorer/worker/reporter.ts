import type { RecordKey } from "../../dat/stored_records.ts";
import type { Link } from "./links.ts";

/** How far a scan has come. */
export interface Report {
  /** From 0 to 1, once that can be told. */
  share?: number;
  /** What it has found since the last report. */
  found: Link[];
}

const REPORT_INTERVAL_MS = 150;

/** Reports now and then. A worker that is busy can still post to a channel. */
export class Reporter implements Disposable {
  readonly #channel: BroadcastChannel;
  readonly #found: Link[] = [];
  #due = 0;

  constructor(channel: string) {
    this.#channel = new BroadcastChannel(channel);
  }

  add(link: Link): void {
    this.#found.push(link);
  }

  at(share?: number): void {
    if (performance.now() < this.#due) return;
    this.#due = performance.now() + REPORT_INTERVAL_MS;
    this.#channel.postMessage({ share, found: this.#found.splice(0) } satisfies Report);
  }

  /** The ids of the cell dat, whose directory is by far the largest, cross the map from west to east. */
  reach({ dat, id }: RecordKey): void {
    this.at(dat === "cell" ? id / 2 ** 32 : undefined);
  }

  [Symbol.dispose](): void {
    this.#channel.close();
  }
}
