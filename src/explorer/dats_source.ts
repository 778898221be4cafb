import type { Session } from "./session.ts";

/** Where the page gets its dats: from its server, or from the visitor's disk. */
export interface DatsSource {
  open(): Promise<Session>;
  /** What keeps the page from its server and what to do about it, if anything does. */
  outage(): Promise<string | undefined>;
  /** After a failure that was not the server's: the next `open` starts afresh. */
  forget?(): void;
}
