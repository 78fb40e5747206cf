import { groupBy } from "../../base/collections.js";
import { messageOf } from "../../base/errors.js";
import { type CheckedOptions, isScore, type Version } from "./options.js";

/** A version's score is missing if its run crashed. */
export type Pair = Partial<Record<Version, number>>;

/** Runs both versions on a task, and keeps count of what that cost. */
export class Rollouts {
  readonly #options: CheckedOptions;
  readonly #history: Map<string, { score: number }[]>;
  readonly #runs = { current: 0, candidate: 0 };
  readonly #errors = { current: 0, candidate: 0 };
  #pairs = 0;
  reused = 0;
  lastError: string | undefined;

  constructor(options: CheckedOptions) {
    this.#options = options;
    const { history, conditions } = options;
    const scores = conditions && history?.conditions === conditions ? history.scores : [];
    this.#history = groupBy(scores.toReversed(), ({ task }) => task);
  }

  get spent(): number {
    return this.#runs.current + this.#runs.candidate;
  }

  get errors(): number {
    return this.#errors.current + this.#errors.candidate;
  }

  /** Crashes are left out of the evidence, so a candidate could hide its losses in them. */
  candidateCrashesMore(deviations: number): boolean {
    const share = this.#runs.candidate / this.spent;
    return this.#errors.candidate - share * this.errors > deviations * Math.sqrt(this.errors * share * (1 - share));
  }

  /** It never rejects. */
  async pair(task: string, candidateFirst: boolean): Promise<Pair> {
    const number = this.#pairs++;
    const pair: Pair = { current: this.#history.get(task)?.pop()?.score };
    const versions: Version[] = pair.current === undefined ? ["current", "candidate"] : ["candidate"];
    if (pair.current !== undefined) this.reused++;
    if (candidateFirst) versions.reverse();
    for (const version of versions) this.#runs[version]++;

    const run = async (version: Version): Promise<void> => {
      try {
        const result = await this.#options.run(version, task, number);
        const score = typeof result === "boolean" ? Number(result) : result;
        if (!isScore(score)) throw new Error(`A score must be a number from 0 to 1, not ${JSON.stringify(score)}.`);
        pair[version] = score;
      } catch (error) {
        this.#errors[version]++;
        this.lastError = messageOf(error);
      }
    };
    if (this.#options.concurrency > 1) await Promise.all(versions.map(run));
    else for (const version of versions) await run(version);
    return pair;
  }
}
