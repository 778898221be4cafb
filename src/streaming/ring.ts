import { BLOCKS_PER_SIDE, blockX, blockY, landblockAt, ringDistance } from "../space/landblocks.ts";
import type { FrameTaskQueue } from "./frame_task_queue.ts";

/** What a {@link Ring} loads. */
export interface RingContents {
  /** How many landblocks to ask for at once, with so many waiting. */
  batchSize(waiting: number): number;
  /** Once the first has come. Few enough that the nearest still come first when the centre moves. */
  batchesAtOnce: number;
  load(landblocks: number[]): Promise<unknown>;
  /** It may come before the load has ended. */
  unload(landblock: number): void;
}

const IDS = 0x10000;
const SQUARE_SIDE = 16;

/**
 * Lower ranks load first. Far landblocks go square by square, since each needs its neighbours, and a
 * thin arc of a ring has twice as many of those as it has landblocks.
 */
function rankOf(landblock: number, centre: number): number {
  const side = ringDistance(landblock, centre) > SQUARE_SIDE ? SQUARE_SIDE : 1;
  const [x, y] = [blockX(landblock), blockY(landblock)].map((at) => at - at % side + (side >> 1));
  const squared = (x - blockX(centre)) ** 2 + (y - blockY(centre)) ** 2;
  return side === 1 ? squared : (squared + 1) * IDS + landblockAt(x, y);
}

/** Keeps the landblocks around a centre loaded, nearest first. */
export class Ring {
  /** Those that are loaded or loading. */
  readonly held: Set<number> = new Set();
  readonly #tasks: FrameTaskQueue;
  readonly #contents: RingContents;
  /** The nearest is last. */
  #waiting: number[] = [];
  readonly #outdated = new Set<number>();
  #batches = 0;
  #loading = 0;

  constructor(tasks: FrameTaskQueue, contents: RingContents) {
    this.#tasks = tasks;
    this.#contents = contents;
  }

  /** How many are wanted and not yet there. */
  get pending(): number {
    return this.#waiting.length + this.#outdated.size + this.#loading;
  }

  get loaded(): number {
    return Math.max(0, this.held.size - this.#loading);
  }

  /** Loads what is within `radius` rings, and unloads what is beyond `radius + slack`. */
  surround(centre: number, radius: number, slack: number): void {
    this.#unloadWhere((landblock) => ringDistance(landblock, centre) > radius + slack);
    const [cx, cy, last] = [blockX(centre), blockY(centre), BLOCKS_PER_SIDE - 1];
    for (let x = Math.max(0, cx - radius); x <= Math.min(last, cx + radius); x++) {
      for (let y = Math.max(0, cy - radius); y <= Math.min(last, cy + radius); y++) {
        if (!this.held.has(landblockAt(x, y))) this.#waiting.push(landblockAt(x, y));
      }
    }
    // Numbers sort far faster than a comparison can be called.
    const keys = Float64Array.from(this.#waiting, (block) => rankOf(block, centre) * IDS + block);
    this.#waiting = Array.from(keys.sort().reverse(), (key) => key % IDS);
    this.#loadMore();
  }

  /** Loads again those of some landblocks that it holds, ahead of the rest. Nothing is unloaded. */
  reload(landblocks: Iterable<number>): void {
    for (const landblock of landblocks) if (this.held.has(landblock)) this.#outdated.add(landblock);
    this.#loadMore();
  }

  clear(): void {
    this.#unloadWhere(() => true);
  }

  #unloadWhere(isUnwanted: (landblock: number) => boolean): void {
    this.#waiting = [];
    for (const landblock of this.held) {
      if (!isUnwanted(landblock)) continue;
      this.held.delete(landblock);
      this.#outdated.delete(landblock);
      this.#contents.unload(landblock);
    }
  }

  #loadMore(): void {
    while (
      this.#waiting.length + this.#outdated.size > 0 &&
      this.#batches < (this.loaded > 0 ? this.#contents.batchesAtOnce : 1)
    ) {
      const size = this.#contents.batchSize(this.#waiting.length + this.#outdated.size);
      const batch = this.#outdated.size > 0
        ? this.#outdated.values().take(size).toArray()
        : this.#waiting.splice(-size).reverse();
      for (const landblock of batch) {
        this.held.add(landblock);
        this.#outdated.delete(landblock);
      }
      this.#batches++;
      this.#loading += batch.length;
      this.#tasks.track(
        this.#contents.load(batch).then(() => {
          this.#batches--;
          this.#loading -= batch.length;
          this.#loadMore();
        }),
      );
    }
  }
}
