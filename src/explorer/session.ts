import { type Warn, warnOnce } from "../base/errors.ts";
import type { DatsOrigin } from "../dat/dats.ts";
import { WorkerPool } from "../platform/worker_pool.ts";
import type { NamedOrigin } from "./local_dats.ts";
import { type DatsTasks, datsWorker, type OpenFile } from "./worker/dats_worker.ts";
import type { Report } from "./worker/scans.ts";

export type DatsPool = WorkerPool<DatsOrigin, DatsTasks>;

/** The open dats. The page's own thread never reads them: it asks workers. */
export class Session {
  readonly name: string;
  readonly origin: DatsOrigin;
  /** Each distinct problem so far that stopped nothing. */
  readonly problems: string[] = [];
  readonly warn: Warn = warnOnce(({ message }) => {
    this.problems.push(message);
    this.onProblem?.();
  });
  /** For what takes a moment. Longer work goes to {@link scan}, so that this stays free. */
  readonly reader: DatsPool;
  files: OpenFile[] = [];
  onProblem?: () => void;

  /** Throws a `DatError` that names the file if one of them is no dat. */
  static async open(dats: NamedOrigin): Promise<Session> {
    const session = new Session(dats);
    try {
      session.files = await session.reader.run("files", undefined);
    } catch (error) {
      session.reader[Symbol.dispose]();
      throw error;
    }
    return session;
  }

  private constructor({ name, origin }: NamedOrigin) {
    this.name = name;
    this.origin = origin;
    this.reader = this.newPool();
  }

  newPool(): DatsPool {
    return new WorkerPool(datsWorker, this.origin, { size: 1, warn: this.warn });
  }

  /**
   * Runs long work in a worker of its own, which `signal` ends at once. `work` passes `channel` to
   * its task, which reports there how far it has come.
   */
  async scan<Result>(
    work: (pool: DatsPool, channel: string) => Promise<Result>,
    onProgress: (report: Report) => void,
    signal?: AbortSignal,
  ): Promise<Result> {
    signal?.throwIfAborted();
    using pool = this.newPool();
    signal?.addEventListener("abort", () => pool[Symbol.dispose]());
    const channel = new BroadcastChannel(`acdat-progress-${Math.random()}`);
    channel.onmessage = ({ data }) => onProgress(data);
    try {
      return await work(pool, channel.name);
    } finally {
      channel.close();
    }
  }
}
