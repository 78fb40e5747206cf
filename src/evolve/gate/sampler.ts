import { forecast, type Tally } from "./task-model.js";

export interface Draw {
  /** The task's place in the list. */
  readonly index: number;
  /** Turns the difference seen on this task into an unbiased estimate of the mean difference over all tasks. */
  readonly estimate: (difference: number) => number;
  /** The lowest estimate that any draw could have led to. It is known before the draw, as a bet's limit must be. */
  readonly worst: number;
}

interface TaskState extends Tally {
  readonly expected: number;
  readonly priority: number;
}

/**
 * Draws tasks at random, the uncertain ones more often. Each result is weighted by the inverse of its chance and
 * measured against its task's forecast, which removes noise and leaves every task an equal say.
 */
export class TaskSampler {
  readonly #tasks: TaskState[];
  readonly #bar: number;
  readonly #random: () => number;

  /** The difference of a pair is `candidate - bar * current`. */
  constructor(count: number, bar: number, random: () => number) {
    this.#bar = bar;
    this.#random = random;
    this.#tasks = new Array(count).fill(this.#stateOf({ pairs: 0, current: 0, candidate: 0 }));
  }

  draw(): Draw {
    const tasks = this.#tasks;
    const total = tasks.reduce((sum, { priority }) => sum + priority, 0);
    const mean = tasks.reduce((sum, { expected }) => sum + expected, 0) / tasks.length;
    const estimate = ({ expected, priority }: TaskState, difference: number): number =>
      mean + (total / tasks.length / priority) * (difference - expected);

    let left = this.#random() * total;
    let index = 0;
    for (; index < tasks.length - 1; index++) {
      left -= tasks[index]!.priority;
      if (left < 0) break;
    }
    const drawn = tasks[index]!;
    const worst = tasks.reduce((lowest, task) => Math.min(lowest, estimate(task, -this.#bar)), -1);
    return { index, worst, estimate: (difference) => estimate(drawn, difference) };
  }

  observe(index: number, current: number, candidate: number): void {
    const known = this.#tasks[index]!;
    this.#tasks[index] = this.#stateOf({
      pairs: known.pairs + 1,
      current: known.current + current,
      candidate: known.candidate + candidate,
    });
  }

  /** Over the tasks that have been run, each counting once. */
  meanScore(version: "current" | "candidate"): number | null {
    const seen = this.#tasks.filter(({ pairs }) => pairs > 0);
    return seen.length > 0 ? seen.reduce((sum, task) => sum + task[version] / task.pairs, 0) / seen.length : null;
  }

  #stateOf(tally: Tally): TaskState {
    const { current, candidate, variance } = forecast(tally);
    // Half way between equal chances and chances in proportion to spread: steeper weights would shrink the bets.
    return { ...tally, expected: candidate - this.#bar * current, priority: variance ** 0.25 };
  }
}
