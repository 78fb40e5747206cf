/** Runs pieces of work one after another. A failure reaches only its own caller. */
export class Mutex {
  #last: Promise<unknown> = Promise.resolve();

  run<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#last.then(work);
    this.#last = result.catch(() => undefined);
    return result;
  }

  /** Resolves when the work given so far has ended. */
  async finished(): Promise<void> {
    await this.#last;
  }
}
