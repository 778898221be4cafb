import { DatError, type Warn } from "../base/errors.ts";
import { startThread, type Thread } from "./threads.ts";
import type { TaskSet, Transfer, WorkerDefinition } from "./worker.ts";
import {
  insideWorker,
  unpackError,
  type WorkerReply,
  type WorkerRequest,
} from "./worker_messages.ts";

export { defineWorker, type Transfer, transferring, type WorkerDefinition } from "./worker.ts";

/** A worker holds a few tasks, so that it keeps busy while the pool's thread draws a frame. */
const TASKS_PER_WORKER = 4;

/** `map` queues more tasks than the workers hold, so that one slow task does not stop the others. */
const AHEAD_PER_WORKER = 2 * TASKS_PER_WORKER;

/** Each takes up to 110 MB, and the stated limits of memory must hold on any machine. */
export const MOST_DEFAULT_WORKERS = 3;

export function defaultWorkers(): number {
  return Math.min(navigator.hardwareConcurrency, MOST_DEFAULT_WORKERS);
}

/** The reason of the `io` error for a script that a browser could not load, or may not. */
export const WORKER_NOT_LOADED = "the workers' script could not be loaded";

type Input<Task> = Task extends (input: infer Value) => unknown ? Value : never;
type Unwrapped<Result> = Result extends Transfer<infer Value> ? Value : Result;
type Output<Task> = Task extends (input: never) => infer Result ? Unwrapped<Awaited<Result>>
  : never;

export interface WorkerPoolOptions {
  /** The most workers to start. The default is {@link defaultWorkers}. */
  size?: number;
  /** Receives what the workers pass to their `warn`, ahead of the result of that task. */
  warn?: Warn;
}

interface Job extends PromiseWithResolvers<unknown> {
  request: WorkerRequest;
}

interface PoolWorker {
  worker: Thread<WorkerRequest>;
  load: number;
}

let bundledScript: string | URL | undefined;

/**
 * For bundles, where every `import.meta.url` names the page's script, which must not run again in
 * a worker. Bundle a second script that only imports the same entry points, and have the page
 * call this with its address before anything starts a worker.
 */
export function loadWorkersFrom(script: string | URL): void {
  bundledScript = script;
}

/** Runs the tasks of one kind of worker on several threads, which start as work arrives. */
export class WorkerPool<Setup, Tasks extends TaskSet<Tasks>> implements Disposable {
  /** The most workers that it starts. */
  readonly size: number;
  readonly #definition: WorkerDefinition<Setup, Tasks>;
  #setup: Setup;
  readonly #warn: Warn | undefined;
  readonly #members: PoolWorker[] = [];
  /** The unsettled jobs, by id. Ids count up, and those from `#nextToSend` on are still queued. */
  readonly #jobs = new Map<number, Job>();
  #nextId = 0;
  #nextToSend = 0;
  #endedBy: Error | undefined;

  /** Each worker starts with a copy of `setup`. If starting throws, its tasks reject with that. */
  constructor(
    definition: WorkerDefinition<Setup, Tasks>,
    setup: NoInfer<Setup>,
    { size = defaultWorkers(), warn }: WorkerPoolOptions = {},
  ) {
    if (!Number.isInteger(size) || size < 1) {
      throw new RangeError(`The number of workers must be a whole number from 1 up, not ${size}`);
    }
    // Otherwise a bundled page would start itself in a worker, and that one another, without end.
    if (insideWorker()) throw new Error("A worker cannot start a pool; see loadWorkersFrom");
    this.size = size;
    this.#definition = definition;
    this.#setup = setup;
    this.#warn = warn;
  }

  /** Runs one task on a copy of `input`. Tasks start in the order of the calls. */
  run<Name extends keyof Tasks>(
    task: Name,
    input: Input<Tasks[Name]>,
  ): Promise<Output<Tasks[Name]>> {
    const id = this.#nextId++;
    const job: Job = { ...Promise.withResolvers(), request: { kind: "task", id, task, input } };
    this.#jobs.set(id, job);
    if (this.#endedBy) this.#end(this.#endedBy);
    else this.#sendQueued();
    return job.promise as Promise<Output<Tasks[Name]>>;
  }

  /**
   * Changes what all workers start from. Those that run are brought up to date by a task, ahead of
   * any that is asked for later, and new ones get `setup`.
   */
  update<Name extends keyof Tasks>(task: Name, input: Input<Tasks[Name]>, setup: Setup): void {
    this.#setup = setup;
    const request: WorkerRequest = { kind: "update", task, input };
    for (const { worker } of this.#members) worker.postMessage(request);
  }

  /**
   * Runs a task on each input and yields the results in the same order. It reads only a few inputs
   * ahead of the consumer, so memory stays flat however many there are.
   */
  async *map<Name extends keyof Tasks>(
    task: Name,
    inputs: Iterable<Input<Tasks[Name]>>,
  ): AsyncGenerator<Output<Tasks[Name]>, void> {
    const ahead: Promise<Output<Tasks[Name]>>[] = [];
    for (const input of inputs) {
      const result = this.run(task, input);
      result.catch(() => {}); // It is thrown in its turn, if the consumer gets that far.
      ahead.push(result);
      if (ahead.length === this.size * AHEAD_PER_WORKER) yield ahead.shift()!;
    }
    while (ahead.length > 0) yield ahead.shift()!;
  }

  /** Ends the workers at once. Unfinished tasks reject with an `AbortError`, which may be ignored. */
  [Symbol.dispose](): void {
    this.#end(new DOMException(`The ${this.#definition.name} pool was closed`, "AbortError"));
  }

  #end(reason: Error): void {
    this.#endedBy ??= reason;
    for (const { worker } of this.#members.splice(0)) worker.terminate();
    for (const job of this.#jobs.values()) {
      if (reason.name === "AbortError") job.promise.catch(() => {});
      job.reject(reason);
    }
    this.#jobs.clear();
  }

  #sendQueued(): void {
    while (!this.#endedBy && this.#nextToSend < this.#nextId) {
      const id = this.#nextToSend;
      try {
        const member = this.#leastBusy();
        if (member.load === TASKS_PER_WORKER) return;
        member.worker.postMessage(this.#jobs.get(id)!.request);
        member.load++;
      } catch (error) {
        this.#take(id).reject(error);
      }
      this.#nextToSend++;
    }
  }

  #leastBusy(): PoolWorker {
    const canGrow = this.#members.length < this.size;
    if (canGrow && this.#members.every(({ load }) => load > 0)) return this.#startWorker();
    return this.#members.reduce((best, member) => member.load < best.load ? member : best);
  }

  #startWorker(): PoolWorker {
    const { name, url } = this.#definition;
    const script = bundledScript ?? url;
    // Cloned first, so that a set-up that cannot be sent leaves no worker behind.
    const request: WorkerRequest = { kind: "setup", name, setup: structuredClone(this.#setup) };
    const worker = startThread<WorkerRequest, WorkerReply>(
      script,
      (reply) => this.#receive(member, reply),
      (message) => {
        if (message) return this.#end(new Error(`The ${name} worker crashed: ${message}`));
        const failure = new DatError("io", WORKER_NOT_LOADED, { file: String(script) });
        this.#warn?.(failure);
        this.#end(failure);
      },
    );
    const member = { worker, load: 0 };
    worker.postMessage(request);
    this.#members.push(member);
    return member;
  }

  #receive(member: PoolWorker, reply: WorkerReply): void {
    if (this.#endedBy) return;
    if (reply.kind === "warning") return this.#warn?.(unpackError(reply.error) as DatError);
    member.load--;
    const job = this.#take(reply.id);
    if (reply.kind === "result") job.resolve(reply.value);
    else job.reject(unpackError(reply.error));
    this.#sendQueued();
  }

  #take(id: number): Job {
    const job = this.#jobs.get(id)!;
    this.#jobs.delete(id);
    return job;
  }
}
