import { PlatformError } from "../base/errors.ts";
import type { ViewerOptions } from "../viewer/options.ts";
import { Viewer } from "../viewer/viewer.ts";
import type { Session } from "./session.ts";

let hasAdapter: Promise<unknown> | undefined;

/** The viewer's own advice is about drivers, which is not what a browser lacks. */
async function requireWebGpu(): Promise<void> {
  if (await (hasAdapter ??= navigator.gpu?.requestAdapter())) return;
  throw new PlatformError(
    isSecureContext
      ? "This browser has no WebGPU, which drawing in 3D needs. Try a current Chrome, Edge, " +
        "Firefox or Safari, with hardware acceleration switched on."
      : "Browsers offer WebGPU, which drawing in 3D needs, only to pages from HTTPS or localhost.",
  );
}

/** A viewer that opens when it is first used, and is used for one thing at a time. */
export class LazyViewer {
  readonly #session: Session;
  #viewer: Viewer | undefined;
  #showsWorld = false;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(session: Session) {
    this.#session = session;
    session.signal.addEventListener("abort", () => this.#discard());
    session.events.addEventListener("content", () => this.#passContent());
  }

  /** The viewer, if it is open. */
  get current(): Viewer | undefined {
    return this.#viewer;
  }

  /** Runs `use` after the earlier calls have ended. `options` count only if it opens the viewer. */
  use<Result>(
    options: ViewerOptions,
    use: (viewer: Viewer, isNew: boolean) => Result | Promise<Result>,
  ): Promise<Result> {
    const result = this.#turn.then(async () => {
      await requireWebGpu();
      const { warn, signal } = this.#session;
      signal.throwIfAborted();
      const isNew = !this.#viewer;
      this.#viewer ??= await Viewer.open(this.#session, { ...options, warn });
      if (signal.aborted) this.#discard();
      signal.throwIfAborted();
      this.#showsWorld = !options.model;
      this.#passContent();
      return use(this.#viewer, isNew);
    });
    this.#turn = result.catch((error) => {
      this.#session.endIfUnreadable(error);
      if (error instanceof PlatformError) this.#discard();
    });
    return result;
  }

  /** After its drawing has failed. The next use opens another. */
  fail(error: unknown): void {
    this.#session.endIfUnreadable(error);
    this.#discard();
  }

  #passContent(): void {
    if (this.#viewer && this.#showsWorld) this.#viewer.content = this.#session.content;
  }

  #discard(): void {
    this.#viewer?.[Symbol.dispose]();
    this.#viewer = undefined;
  }
}
