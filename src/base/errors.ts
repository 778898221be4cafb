import { formatId } from "./ids.ts";

/**
 * What kind of thing went wrong.
 *
 * - `missing`: a folder, file or record is not there.
 * - `corrupt`: bytes break the format.
 * - `unsupported`: valid, but not something acdat reads, such as a pre-2005 dat.
 * - `limit`: past a stated limit of size or nesting.
 * - `invalid`: a value that cannot be stored or used as asked.
 * - `io`: the system refused to read or write a file.
 */
export type DatErrorCode = "missing" | "corrupt" | "unsupported" | "limit" | "invalid" | "io";

/** Where a {@link DatError} happened, as far as that is known. */
export interface DatErrorLocation {
  /** The file or folder. */
  file?: string;
  /** The name of the record's type. */
  type?: string;
  /** The record's id. */
  id?: number;
}

/** The error that acdat throws for bad or missing data. It names the file, record and cause. */
export class DatError extends Error {
  /** Always `"DatError"`. */
  override readonly name = "DatError";
  /** What kind of thing went wrong. */
  readonly code: DatErrorCode;
  /** The cause alone, without the file and record. */
  readonly reason: string;
  /** The file and record. */
  readonly location: DatErrorLocation;

  /** Makes an error whose message is `file: Type 0xID: reason`. */
  constructor(code: DatErrorCode, reason: string, location: DatErrorLocation = {}) {
    const { file, type = "record", id } = location;
    const record = id === undefined ? location.type : `${type} ${formatId(id)}`;
    super([file, record, reason].filter(Boolean).join(": "));
    this.code = code;
    this.reason = reason;
    this.location = location;
  }
}

/** Fills in what a {@link DatError} does not yet know of its location. Other errors pass as they are. */
export function locate(error: unknown, location: DatErrorLocation): unknown {
  if (!(error instanceof DatError)) return error;
  return new DatError(error.code, error.reason, { ...location, ...error.location });
}

/** Receives a problem that does not stop the work, such as a static whose model is absent. */
export type Warn = (problem: DatError) => void;

/** For problems that are reported elsewhere, or that the caller did not ask to hear of. */
export const ignore: Warn = () => {};

/** The default of work that should stop at a problem if nobody asked to hear of it. */
export const rethrow: Warn = (problem) => {
  throw problem;
};

/** Runs `action`. Bad data goes to `warn` and gives `undefined`; a bug still throws. */
export function tolerate<T>(warn: Warn, action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof DatError)) throw error;
    warn(error);
    return undefined;
  }
}

/** Passes each distinct problem on once. */
export function warnOnce(warn: Warn): Warn {
  const seen = new Set<string>();
  return (problem) => {
    if (seen.has(problem.message)) return;
    seen.add(problem.message);
    warn(problem);
  };
}

/** The machine lacks something that the job needs, such as a GPU. The message says what to do. */
export class PlatformError extends Error {
  /** Always `"PlatformError"`. */
  override readonly name = "PlatformError";
}
