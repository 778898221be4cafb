/**
 * The frame thread's share of loading. Each step is short, and a frame takes only so many of them.
 * It also knows whether anything at all is still under way.
 */
export class FrameTaskQueue {
  /** The first error of any task. The frame loop throws it. */
  failure: { error: unknown } | undefined;
  /** Each does a step, and tells whether that was its last. */
  #steps: (() => boolean)[] = [];
  #nextStep = 0;
  #millisecondsLeft = Infinity;
  #unfinished = 0;
  #idle: PromiseWithResolvers<void> | undefined;

  get isIdle(): boolean {
    return this.#unfinished === 0;
  }

  /** Runs `action` after the steps before it, in this frame if there is time left. */
  step<T>(action: () => T): Promise<T> {
    return this.steps({ next: () => ({ done: true, value: action() }) });
  }

  /** The same for longer work, in which a frame may come at each `yield`, but no other step. */
  steps<T>(work: Iterator<void, T>): Promise<T> {
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    const waiting = this.#steps.push(() => {
      try {
        const { done, value } = work.next();
        if (!done) return false;
        resolve(value);
      } catch (error) {
        reject(error);
      }
      return true;
    }) - this.#nextStep;
    if (waiting === 1) queueMicrotask(() => this.#work());
    return this.track(promise);
  }

  /** Counts `work` as under way until it settles. */
  track<T>(work: Promise<T>): Promise<T> {
    this.#unfinished++;
    work.then(() => this.#finish(), (error) => {
      this.failure ??= { error };
      this.#finish();
    });
    return work;
  }

  /** Gives the steps this much time until the next call. `Infinity` ends the pacing. */
  allow(milliseconds: number): void {
    this.#millisecondsLeft = milliseconds;
    if (this.#steps.length > 0 && milliseconds > 0) this.#work();
  }

  /** Resolves when nothing is under way, and rejects if a task has failed. */
  async idle(): Promise<void> {
    do {
      if (!this.isIdle && !this.failure) await (this.#idle ??= Promise.withResolvers()).promise;
      if (this.failure) throw this.failure.error;
      // What follows from the last task may be a few promises away.
      await new Promise((resolve) => setTimeout(resolve));
    } while (!this.isIdle);
  }

  #finish(): void {
    if (--this.#unfinished > 0 && !this.failure) return;
    this.#idle?.resolve();
    this.#idle = undefined;
  }

  #work(): void {
    while (this.#nextStep < this.#steps.length && this.#millisecondsLeft > 0) {
      const started = performance.now();
      if (this.#steps[this.#nextStep]()) this.#nextStep++;
      this.#millisecondsLeft -= performance.now() - started;
    }
    this.#steps = this.#steps.slice(this.#nextStep);
    this.#nextStep = 0;
  }
}
