// How the page words what went wrong.

import { DatError, PlatformError } from "../base/errors.ts";
import { WORKER_NOT_LOADED } from "../platform/worker_pool.ts";

const NEEDED_POLICY = "Content-Security-Policy: default-src 'self' blob: 'unsafe-eval'";

export const NO_CONTENT = "Weenies are in a server's content. Drop its files on this page.";

export const isAbort = (error: unknown): boolean => (error as Error)?.name === "AbortError";

/** A file that cannot be read, as opposed to a bad record in it. */
export const isReadFailure = (error: unknown): error is DatError & { code: "io" } =>
  error instanceof DatError && error.code === "io";

export function messageOf(error: unknown): string {
  if ((error as Error)?.name === "EvalError") {
    return "This site's Content-Security-Policy forbids the explorer to compile its decoders. " +
      `Its owner must allow that for the explorer's files, as with the header “${NEEDED_POLICY}”.`;
  }
  if (isReadFailure(error)) {
    if (error.reason !== WORKER_NOT_LOADED) return `Reading has stopped. ${error.message}.`;
    return "The explorer could not start a worker. Its server may have stopped, or its policy may " +
      `forbid workers, which the header “${NEEDED_POLICY}” allows.`;
  }
  const isExpected = error instanceof DatError || error instanceof PlatformError;
  return isExpected ? error.message : `A bug in acdat: ${error}`;
}
