import { type DatError, type Warn, warnOnce } from "../base/errors.ts";
import type { Content } from "../content/content.ts";
import type { DatsOrigin } from "../dat/dats.ts";
import { changedOverlay, type OverlayChange } from "../dat/overlay.ts";
import { WorkerPool } from "../platform/worker_pool.ts";
import type { SpawnOptions } from "../world/entities.ts";
import { isReadFailure } from "./failures.ts";
import { type DatsTasks, datsWorker, type OpenFile } from "./worker/dats_worker.ts";
import type { Report } from "./worker/reporter.ts";

export interface NamedOrigin {
  name: string;
  origin: DatsOrigin;
}

/** One worker with the dats open. It ends with `signal`, and tells its session of each failure. */
export class DatsPool extends WorkerPool<DatsOrigin, DatsTasks> {
  readonly #session: Session;
  readonly #unsubscribe: () => void;

  constructor(session: Session, signal: AbortSignal = session.signal) {
    super(datsWorker, session.origin, { size: 1, warn: session.warn });
    this.#session = session;
    this.#unsubscribe = session.onChange((changes) =>
      this.update("applyChanges", changes, session.origin)
    );
    if (signal.aborted) this[Symbol.dispose]();
    else signal.addEventListener("abort", () => this[Symbol.dispose]());
  }

  override run: WorkerPool<DatsOrigin, DatsTasks>["run"] = (task, input) => {
    const result = super.run(task, input);
    result.catch((error) => this.#session.endIfUnreadable(error));
    return result;
  };

  override [Symbol.dispose](): void {
    this.#unsubscribe();
    super[Symbol.dispose]();
  }
}

/**
 * The open dats. The page's own thread never reads them: it asks workers. The first read that fails
 * ends the session and all its work, since any answer after that could be wrong.
 */
export class Session implements NamedOrigin {
  readonly #ending = new AbortController();
  readonly #failure = Promise.withResolvers<DatError>();
  readonly #listeners = new Set<(changes: readonly OverlayChange[]) => void>();
  readonly name: string;
  origin: DatsOrigin;
  /** Aborts when the session ends. */
  readonly signal: AbortSignal = this.#ending.signal;
  /** Resolves with the read that ended it. */
  readonly failure: Promise<DatError> = this.#failure.promise;
  /** Each distinct problem so far that stopped nothing. */
  readonly problems: string[] = [];
  readonly warn: Warn = warnOnce((problem) => {
    this.endIfUnreadable(problem);
    if (this.signal.aborted) return;
    this.problems.push(problem.message);
    this.onProblem?.();
  });
  /** For what takes a moment. Longer work goes to {@link scan}, so that this stays free. */
  readonly reader: DatsPool;
  files: OpenFile[] = [];
  onProblem?: () => void;
  /** A server's content, served or picked. */
  content: Content | undefined;
  /** The spawns of the visitor's own files. */
  addedSpawns: SpawnOptions[] = [];
  /** What the page's server gives besides the dats. */
  served: { hasContent: boolean; spawns: SpawnOptions[] } = { hasContent: false, spawns: [] };
  /** Has a `content` event and a `spawns` event when those are replaced. */
  readonly events: EventTarget = new EventTarget();

  /** Throws a `DatError` that names the file if one of them is no dat. */
  static async open(dats: NamedOrigin): Promise<Session> {
    const session = new Session(dats);
    try {
      session.files = await session.reader.run("files", undefined);
    } catch (error) {
      const cause = session.signal.aborted ? await session.failure : error;
      session.#ending.abort();
      throw cause;
    }
    return session;
  }

  private constructor({ name, origin }: NamedOrigin) {
    this.name = name;
    this.origin = origin;
    this.reader = new DatsPool(this);
  }

  /** As `Dats.onChange`, so that a viewer follows the session. */
  onChange(listener: (changes: readonly OverlayChange[]) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  applyChanges(changes: readonly OverlayChange[]): void {
    this.origin = { ...this.origin, overlay: changedOverlay(this.origin.overlay, changes) };
    for (const listener of [...this.#listeners]) listener(changes);
  }

  setContent(content: Content | undefined): void {
    if (content === this.content) return;
    this.content = content;
    this.reader.run("setContent", content?.bytes);
    this.events.dispatchEvent(new Event("content"));
  }

  setAddedSpawns(spawns: SpawnOptions[]): void {
    this.addedSpawns = spawns;
    this.events.dispatchEvent(new Event("spawns"));
  }

  endIfUnreadable(error: unknown): void {
    if (!isReadFailure(error)) return;
    this.#failure.resolve(error);
    this.#ending.abort();
  }

  /**
   * Runs long work in a worker of its own, which `signal` ends at once. `work` passes `channel` to
   * its task, which reports there how far it has come.
   */
  async scan<Result>(
    work: (pool: DatsPool, channel: string) => Promise<Result>,
    onProgress: (report: Report) => void,
    signal: AbortSignal = this.signal,
  ): Promise<Result> {
    using pool = new DatsPool(this, AbortSignal.any([signal, this.signal]));
    const channel = new BroadcastChannel(`acdat-progress-${Math.random()}`);
    channel.onmessage = ({ data }) => onProgress(data);
    try {
      return await work(pool, channel.name);
    } finally {
      channel.close();
    }
  }
}
