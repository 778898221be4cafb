// The side of a worker pool that runs in the workers.

import type { Warn } from "../base/errors.ts";
import { listenToStarter } from "./threads.ts";
import {
  insideWorker,
  packError,
  type WorkerReply,
  type WorkerRequest,
} from "./worker_messages.ts";

/** An object whose members are tasks: functions of one cloneable input, which may be async. */
export type TaskSet<Tasks> = { [Name in keyof Tasks]: (input: never) => unknown };

/** What a `WorkerPool` needs to know to start a kind of worker. */
export interface WorkerDefinition<Setup, Tasks> {
  readonly name: string;
  readonly url: string;
  readonly start: (setup: Setup, warn: Warn) => Tasks | Promise<Tasks>;
}

/** A task's result, with the buffers in it that move to the caller instead of being copied. */
export class Transfer<Value> {
  constructor(readonly value: Value, readonly buffers: ReadonlySet<ArrayBufferLike>) {}
}

/** Wraps a task's result so that `buffers` move with it. The worker can no longer use them. */
export function transferring<Value>(
  value: Value,
  buffers: Iterable<ArrayBufferLike>,
): Transfer<Value> {
  return new Transfer(value, new Set(buffers));
}

type AnyTasks = Record<PropertyKey, (input: unknown) => unknown>;

const definitions = new Map<string, WorkerDefinition<never, unknown>>();

/**
 * Defines a kind of worker. Call it at the top level of a module that, like its imports, has no
 * top-level `await`. `start` runs once in each worker and gives its tasks.
 *
 * @param name Tells this kind from the others, which in a bundle all share one script.
 * @param url The module's own `import.meta.url`. Unlike a relative URL, it survives packaging.
 */
export function defineWorker<Setup, Tasks extends TaskSet<Tasks>>(
  name: string,
  url: string,
  start: (setup: Setup, warn: Warn) => Tasks | Promise<Tasks>,
): WorkerDefinition<Setup, Tasks> {
  const definition = { name, url, start };
  definitions.set(name, definition);
  return definition;
}

function serve(): void {
  const warn: Warn = (problem) => scope.postMessage({ kind: "warning", error: packError(problem) });
  let started: Promise<AnyTasks>;

  async function start(name: string, setup: unknown): Promise<AnyTasks> {
    const definition = definitions.get(name);
    if (!definition) throw new Error(`The workers' script does not define the ${name} worker`);
    return await definition.start(setup as never, warn) as AnyTasks;
  }

  const scope = listenToStarter<WorkerReply, WorkerRequest>(async (request) => {
    if (request.kind === "setup") {
      started = start(request.name, request.setup);
      started.catch(() => {}); // Each task reports it.
      return;
    }
    if (request.kind === "update") {
      // If it fails, every later task reports that.
      started = started.then((tasks) => (tasks[request.task](request.input), tasks));
      started.catch(() => {});
      return;
    }
    const { id, task, input } = request;
    try {
      const result = await (await started)[task](input);
      const { value, buffers } = result instanceof Transfer ? result : transferring(result, []);
      scope.postMessage({ kind: "result", id, value }, [...buffers]);
    } catch (error) {
      scope.postMessage({ kind: "failure", id, error: packError(error) });
    }
  });
}

if (insideWorker()) serve();
