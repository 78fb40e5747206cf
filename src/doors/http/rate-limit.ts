import { HttpError } from "./http-error.js";
import { messages } from "./messages.js";

const SWEEP_EVERY_MS = 60_000;

/** A token bucket for each key. */
export class RateLimit {
  readonly #burst: number;
  readonly #msEach: number;
  readonly #now: () => number;
  /** When each bucket will be full again. A key that is absent has a full one. */
  readonly #fullAt = new Map<string, number>();
  #sweptAt = 0;

  constructor(burst: number, perSecond: number, now: () => number = () => performance.now()) {
    this.#burst = burst;
    this.#msEach = 1_000 / perSecond;
    this.#now = now;
  }

  /** Counts one request, or throws an error that says when to retry. */
  take(key: string): void {
    const now = this.#now();
    if (now - this.#sweptAt > SWEEP_EVERY_MS) this.#sweep(now);
    const owedMs = Math.max(0, (this.#fullAt.get(key) ?? 0) - now);
    const waitMs = owedMs - (this.#burst - 1) * this.#msEach;
    if (waitMs > 0) {
      const message = messages.rateLimited({ limit: this.#burst, perSecond: 1_000 / this.#msEach });
      throw new HttpError("rate-limited", message, { "retry-after": String(Math.ceil(waitMs / 1_000)) });
    }
    this.#fullAt.set(key, now + owedMs + this.#msEach);
  }

  #sweep(now: number): void {
    this.#sweptAt = now;
    for (const [key, fullAt] of this.#fullAt) if (fullAt <= now) this.#fullAt.delete(key);
  }
}
