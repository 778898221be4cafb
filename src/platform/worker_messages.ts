// What a pool and its workers say to each other.

import { DatError, type DatErrorCode, type DatErrorLocation } from "../base/errors.ts";

/** The name of every pool's threads, which tells them from a page and from other workers. */
export const THREAD_NAME = "acdat-worker";

/** Whether this code runs in one of a pool's workers. */
export const insideWorker = (): boolean => (globalThis as { name?: string }).name === THREAD_NAME;

/** Structured cloning would drop an error's class and fields, so they travel as plain data. */
export type PackedError =
  | { code: DatErrorCode; reason: string; location: DatErrorLocation }
  | { name: string; message: string; stack?: string };

export type WorkerRequest =
  | { kind: "setup"; name: string; setup: unknown }
  | { kind: "update"; task: PropertyKey; input: unknown }
  | { kind: "task"; id: number; task: PropertyKey; input: unknown };

export type WorkerReply =
  | { kind: "result"; id: number; value: unknown }
  | { kind: "failure"; id: number; error: PackedError }
  | { kind: "warning"; error: PackedError };

export function packError(error: unknown): PackedError {
  if (error instanceof DatError) {
    return { code: error.code, reason: error.reason, location: error.location };
  }
  const { name, message, stack } = error instanceof Error ? error : new Error(String(error));
  return { name, message, stack };
}

export function unpackError(packed: PackedError): Error {
  if ("code" in packed) return new DatError(packed.code, packed.reason, packed.location);
  return Object.assign(new Error(), packed);
}
