// Starts a worker, and lets it answer, in Deno or in a browser.

import { builtin, hasBuiltins } from "./builtin.ts";
import { THREAD_NAME } from "./worker_messages.ts";

/** A worker, to the thread that started it. */
export interface Thread<Sent> {
  postMessage(message: Sent): void;
  terminate(): unknown;
}

/** That thread, to the worker. */
interface Starter<Sent> {
  postMessage(message: Sent, transfer?: ArrayBufferLike[]): void;
}

/**
 * Left alone, V8 lets a thread's new objects take 100 MB, nearly all of it garbage. And the lower
 * the limit for old ones, the sooner it collects those.
 */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 1024 };

/** `onError` gets no message if the script could not be loaded. */
export function startThread<Sent, Received>(
  script: string | URL,
  onMessage: (message: Received) => void,
  onError: (message?: string) => void,
): Thread<Sent> {
  if (!hasBuiltins()) {
    const worker = new Worker(script, { type: "module", name: THREAD_NAME });
    worker.onmessage = ({ data }) => onMessage(data);
    worker.onerror = ({ message }) => onError(message || undefined);
    worker.onmessageerror = () => onError("a bad reply");
    return worker;
  }
  // Only Node's kind of worker takes a limit of memory. It takes no address on the web, such as
  // JSR's, except by an import. Its `require` would make codecs.ts take it for a bundle.
  const source = encodeURIComponent(
    `import ${JSON.stringify(String(script))}; delete globalThis.require;`,
  );
  const { Worker: NodeWorker } = builtin("node:worker_threads");
  const worker = new NodeWorker(new URL(`data:text/javascript,${source}`), {
    name: THREAD_NAME,
    env: {},
    resourceLimits: RESOURCE_LIMITS,
  });
  worker.on("message", onMessage);
  for (const event of ["error", "messageerror"]) {
    worker.on(event, (error: Error) => onError(error.message));
  }
  return {
    // Deno searches a message for ports, in every element of a typed array too, but not in a Set.
    // ACE's content would take eight seconds.
    postMessage: (message) => worker.postMessage(new Set([message])),
    terminate: () => worker.terminate(),
  };
}

/** In a worker: listens to the thread that started it. */
export function listenToStarter<Sent, Received>(
  onMessage: (message: Received) => void,
): Starter<Sent> {
  if (!hasBuiltins()) {
    addEventListener("message", (event) => onMessage((event as MessageEvent).data));
    return globalThis as unknown as Starter<Sent>;
  }
  const { parentPort } = builtin("node:worker_threads");
  parentPort.on("message", ([message]: Set<Received>) => onMessage(message));
  return parentPort;
}
