import { usersIn } from "../../inspect/usage.ts";
import type { Session } from "../session.ts";
import type { Link, RecordAddress } from "../worker/links.ts";
import type { Users } from "../worker/users.ts";

const MOST_KEPT = 100;

/** A search for the records that use one record. It outlives the panel that shows it. */
export class UserScan {
  state: "running" | "done" | "stopped" = "running";
  share: number | undefined;
  users: Link[] = [];
  /** How many damaged records, or parts of a directory, it could not look into. */
  damaged = 0;
  /** Why it stopped. */
  error: unknown;
  onChange?: () => void;
  readonly #work = new AbortController();

  /** It asks `index` of the types that were read before, and adds to it those that it reads. */
  constructor(session: Session, { dat, id }: RecordAddress, index: Users["read"]) {
    const known = new Map(
      index.entries().map((
        [name, { usage, problems }],
      ) => [name, { users: usersIn(usage, id), problems }]),
    );
    session.scan((pool, channel) => pool.run("users", { dat, id, channel, known }), (report) => {
      this.share = report.share;
      for (const link of report.found) this.users.push(link);
      this.onChange?.();
    }, this.#work.signal).then(
      ({ users, problems, read }) => {
        for (const [name, type] of read) index.set(name, type);
        Object.assign(this, { users, damaged: problems.length, state: "done" });
      },
      (error) => Object.assign(this, { error, state: "stopped" }),
    ).then(() => this.onChange?.());
  }

  cancel(): void {
    this.#work.abort();
  }
}

/** The latest scans, and the index that they have built between them. */
export class UserScans {
  readonly #session: Session;
  readonly #scans = new Map<string, UserScan>();
  #index: Users["read"] = new Map();

  constructor(session: Session) {
    this.#session = session;
    session.onChange(() => {
      this.#index = new Map();
      this.#scans.clear();
    });
    session.onChange(() => {
      for (const scan of this.#scans.values()) scan.cancel();
      this.#scans.clear();
    });
  }

  of({ dat, id }: RecordAddress): UserScan | undefined {
    return this.#scans.get(`${dat} ${id}`);
  }

  start({ dat, id }: RecordAddress): UserScan {
    const scan = new UserScan(this.#session, { dat, id }, this.#index);
    this.#scans.set(`${dat} ${id}`, scan);
    if (this.#scans.size > MOST_KEPT) {
      const [key, oldest] = this.#scans.entries().next().value!;
      oldest.cancel();
      this.#scans.delete(key);
    }
    return scan;
  }

  /** Cancels a scan that is still running, and leaves no trace of it. */
  abandon(record: RecordAddress): void {
    if (this.of(record)?.state !== "running") return;
    this.of(record)!.cancel();
    this.#scans.delete(`${record.dat} ${record.id}`);
  }
}
