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

  /** `history` has each task's earlier scores of the current version. The difference of a pair is `candidate - bar * current`. */
  constructor(history: readonly (readonly number[])[], bar: number, random: () => number) {
    this.#bar = bar;
    this.#random = random;
    this.#tasks = history.map((scores) => {
      const sum = scores.reduce((total, score) => total + score, 0);
      const weight = Math.min(1, MOST_EARLIER_RUNS / scores.length);
      const earlier = { runs: weight * scores.length, sum: weight * sum };
      return this.#stateOf({ pairs: 0, current: 0, candidate: 0, earlier });
    });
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
      earlier: known.earlier,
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

/** What the runs so far suggest about one task. */
interface Forecast {
  readonly current: number;
  readonly candidate: number;
  /** Of the difference between the two versions' next scores. */
  readonly variance: number;
}

/** Summed scores of the pairs run on one task. */
interface Tally {
  readonly pairs: number;
  readonly current: number;
  readonly candidate: number;
  /** The current version's history. */
  readonly earlier: { readonly runs: number; readonly sum: number };
}

/** History counts for no more than this many runs of a task, so that fresh ones soon outweigh a wrong one. */
const MOST_EARLIER_RUNS = 4;

// Most tasks nearly always pass or nearly always fail, and an edit leaves many of them as they were.
const PASS_RATES = [0.02, 0.25, 0.5, 0.75, 0.98];
const SHARES = [0.27, 0.15, 0.16, 0.15, 0.27];
const UNAFFECTED = 0.5;

/** How well each pass rate explains these scores, the best counting 1. */
function likelihoods(pairs: number, sum: number): number[] {
  const logs = PASS_RATES.map((rate) => sum * Math.log(rate) + (pairs - sum) * Math.log(1 - rate));
  const best = Math.max(...logs);
  return logs.map((log) => Math.exp(log - best));
}

/** A posterior over both versions' pass rates. A poor forecast costs the gate runs, and never its guarantee. */
function forecast(tally: Tally): Forecast {
  const rows = likelihoods(tally.pairs + tally.earlier.runs, tally.current + tally.earlier.sum);
  const columns = likelihoods(tally.pairs, tally.candidate);
  const sums = { weight: 0, current: 0, candidate: 0, disagreement: 0 };
  PASS_RATES.forEach((current, row) => {
    PASS_RATES.forEach((candidate, column) => {
      const prior = SHARES[row]! * ((row === column ? UNAFFECTED : 0) + (1 - UNAFFECTED) * SHARES[column]!);
      const weight = prior * rows[row]! * columns[column]!;
      sums.weight += weight;
      sums.current += weight * current;
      sums.candidate += weight * candidate;
      sums.disagreement += weight * (current + candidate - 2 * current * candidate);
    });
  });
  const gain = (sums.candidate - sums.current) / sums.weight;
  return {
    current: sums.current / sums.weight,
    candidate: sums.candidate / sums.weight,
    variance: sums.disagreement / sums.weight - gain ** 2,
  };
}
