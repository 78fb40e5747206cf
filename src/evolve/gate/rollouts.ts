import { failed, textOf } from "../../base/errors.js";
import type { Text } from "../../base/messages/message.js";
import { messages } from "./messages.js";
import { type CheckedOptions, isScore, type Version } from "./options.js";

/** A version's score is missing if its run crashed. */
export type Pair = Partial<Record<Version, number>>;

/** Runs both versions on a task, and keeps count of what that cost. */
export class Rollouts {
  readonly #options: CheckedOptions;
  #pairs = 0;
  spent = 0;
  errors = 0;
  lastError: Text | undefined;

  constructor(options: CheckedOptions) {
    this.#options = options;
  }

  /** It never rejects. */
  async pair(task: string, candidateFirst: boolean): Promise<Pair> {
    const number = this.#pairs++;
    const pair: Pair = {};
    const versions: Version[] = candidateFirst ? ["candidate", "current"] : ["current", "candidate"];
    this.spent += versions.length;

    const run = async (version: Version): Promise<void> => {
      try {
        const result = await this.#options.run(version, task, number);
        const score = typeof result === "boolean" ? Number(result) : result;
        if (!isScore(score)) throw failed(messages.badScore({ given: JSON.stringify(score) }));
        pair[version] = score;
      } catch (error) {
        this.errors++;
        this.lastError = textOf(error);
      }
    };
    if (this.#options.concurrency > 1) await Promise.all(versions.map(run));
    else for (const version of versions) await run(version);
    return pair;
  }
}
