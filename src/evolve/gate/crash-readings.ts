import { EProcess } from "./e-process.js";
import type { Pair } from "./rollouts.js";
import type { Draw } from "./sampler.js";

/**
 * One test for each way to read a crash. Leaving crashes out would let a candidate hide its losses in time-outs, and
 * counting them as failures would credit it with the other version's. So it must win both with every crash as a
 * failure and with every crash as a success. Crashes that strike both versions alike cancel out either way.
 */
export class CrashReadings {
  /** It alone can reject, as a crash is no evidence of harm. */
  readonly leftOut: EProcess;
  /** By the score that a crash is given: 0, then 1. */
  readonly #counted: readonly EProcess[];
  readonly #bar: number;

  /** The difference of a pair is `candidate - bar * current`. */
  constructor(alpha: number, bar: number) {
    this.leftOut = new EProcess(alpha);
    this.#counted = [new EProcess(alpha), new EProcess(alpha)];
    this.#bar = bar;
  }

  update({ estimate, worst }: Draw, { current, candidate }: Pair): void {
    const complete = current !== undefined && candidate !== undefined;
    this.leftOut.update(estimate(complete ? candidate - this.#bar * current : 0), worst);
    this.#counted.forEach((test, crash) => {
      if (!test.hasAccepted) test.update(estimate((candidate ?? crash) - this.#bar * (current ?? crash)), worst);
    });
  }

  /** Of the two that must accept, the one that has further to go. */
  get weaker(): EProcess {
    return this.#counted.reduce((one, other) => (other.wealth < one.wealth ? other : one));
  }
}
