import { groupBy } from "../../base/collections.js";
import type { Message } from "../../base/messages/message.js";
import type { Experience, Failure, SuccessPath } from "../observe/experience.js";
import { nameOf } from "../observe/experience.js";
import { type Counts, excessFailure, logChance } from "./association.js";
import type { RootCause } from "./cause.js";
import { messages } from "./messages.js";

/** The commonest actions of successes are compared; the rest are too rare to be a skill's method. */
const COMPARED_ACTIONS = 40;
const COMPARED_PATHS = 50;
const MOST_DIFFERENCES = 5;
const FALSE_ALARM_RATE = 0.05;
const LEAST_EXCESS = 0.1;
/** A failure that states another cause keeps it. */
const SHOWS_IN_ACTIONS: readonly RootCause[] = ["unknown", "missing-step", "wrong-order"];
const NEAR_MATCH = { excess: 0.25, shareOfSuccesses: 0.9, gaps: 2 };

/** What sets a group of failures apart from the successes. */
export interface Difference {
  /** Actions that they lacked, the most telling first; empty if the order alone differed. */
  readonly missing: readonly string[];
  /** Two actions in the order of the successes, which the failures reversed. */
  readonly order?: readonly [string, string];
  readonly failures: readonly Failure[];
  /** The successes that lack the fault, the commonest first. */
  readonly paths: readonly SuccessPath[];
  readonly counts: Counts;
}

/** A lack of action `first`, or with `second`, running that before `first`. Actions are known by their rank. */
interface Fault {
  readonly first: number;
  readonly second?: number;
  readonly counts: Counts;
  readonly logChance: number;
}

interface Group<Item> {
  readonly item: Item;
  /** The ranks of its compared actions, in the order run. */
  readonly ranks: readonly number[];
  readonly count: number;
}

/** How many runs had each action, and each action before each other one. */
class ActionCounts {
  readonly having = new Float64Array(COMPARED_ACTIONS);
  readonly #before = new Float64Array(COMPARED_ACTIONS ** 2);
  total = 0;

  constructor(groups: readonly Group<unknown>[]) {
    for (const { ranks, count } of groups) {
      this.total += count;
      for (const [place, rank] of ranks.entries()) {
        this.having[rank]! += count;
        for (let next = place + 1; next < ranks.length; next++)
          this.#before[rank * COMPARED_ACTIONS + ranks[next]!]! += count;
      }
    }
  }

  before(first: number, second: number): number {
    return this.#before[first * COMPARED_ACTIONS + second]!;
  }
}

/** Explains failures by what successes did otherwise, the clearest difference first. No failure is explained twice. */
export function contrast(experience: Experience, minFailures: number): Difference[] {
  const successes = [...experience.successes.values()];
  const failures = experience.failures.filter(({ cause }) => SHOWS_IN_ACTIONS.includes(cause));
  const actions = commonestActions(successes);
  const rankOf = new Map(actions.map((action, rank) => [action, rank]));
  const ranksOf = (sequence: readonly string[]): number[] => sequence.flatMap((action) => rankOf.get(action) ?? []);
  const good = successes
    .filter(({ sequence }) => sequence.length > 0)
    .map((path) => ({ item: path, ranks: ranksOf(path.sequence), count: path.count }))
    .sort((one, other) => other.count - one.count);
  const usual = new ActionCounts(good);
  let open = bySequence(failures).map((item) => ({ item, ranks: ranksOf(item[0]!.sequence), count: item.length }));

  const differences: Difference[] = [];
  // A run that stops short lacks all that would have followed, so a lack at the end is blamed last.
  for (const atEnd of [false, true]) {
    const shows = ({ first, second }: Pick<Fault, "first" | "second">, { item, ranks }: Group<Failure[]>): boolean => {
      if (second !== undefined) return ranks.includes(second) && ranks.indexOf(second) < ranks.indexOf(first);
      if (ranks.includes(first)) return false;
      const wentOn = ranks.some((rank) => usual.before(first, rank) > usual.before(rank, first));
      return wentOn || (atEnd && !item[0]!.brokeOff);
    };
    const pathsWithout = ({ first, second }: Fault): SuccessPath[] =>
      good
        .filter(
          ({ ranks }) =>
            ranks.includes(first) && (second === undefined || ranks.indexOf(first) < ranks.indexOf(second)),
        )
        .slice(0, COMPARED_PATHS)
        .map(({ item }) => item);

    while (differences.length < MOST_DIFFERENCES) {
      const lacking = (first: number): number => sum(open.filter((group) => shows({ first }, group)));
      const { faults, tests } = faultsOf(actions.length, usual, new ActionCounts(open), lacking, minFailures);
      const isReal = (fault: Fault): boolean =>
        isSignificant(fault, tests, usual.total, minFailures, () =>
          nearMatches(
            open.filter((group) => shows(fault, group)),
            pathsWithout(fault),
          ),
        );
      const best = faults.find(isReal);
      if (!best) break;

      const explained = open.filter((group) => shows(best, group));
      const alsoLacked = faults.filter(
        (fault) =>
          fault.second === undefined &&
          sum(explained.filter((group) => shows(fault, group))) >= 0.9 * sum(explained) &&
          isReal(fault),
      );
      differences.push({
        missing: best.second === undefined ? alsoLacked.map(({ first }) => actions[first]!) : [],
        order: best.second === undefined ? undefined : [actions[best.first]!, actions[best.second]!],
        failures: explained.flatMap(({ item }) => item),
        paths: pathsWithout(best),
        counts: best.counts,
      });
      open = open.filter((group) => !shows(best, group));
    }
  }
  return differences;
}

const sum = (groups: readonly Group<unknown>[]): number => groups.reduce((total, { count }) => total + count, 0);

function commonestActions(successes: readonly SuccessPath[]): string[] {
  const counts = new Map<string, number>();
  for (const { sequence, count } of successes) {
    for (const action of sequence) counts.set(action, (counts.get(action) ?? 0) + count);
  }
  const ranked = [...counts].sort((one, other) => other[1] - one[1]);
  return ranked.slice(0, COMPARED_ACTIONS).map(([action]) => action);
}

/** Failures that went the same way, the largest group first and the latest first within each. */
function bySequence(failures: readonly Failure[]): Failure[][] {
  const groups = groupBy(
    failures.toReversed().filter(({ sequence }) => sequence.length > 0),
    ({ brokeOff, sequence }) => `${brokeOff}\0${sequence.join("\0")}`,
  );
  return [...groups.values()].sort((one, other) => other.length - one.length);
}

/** The faults that go with failure, the least likely by chance first, and how many were looked at. */
function faultsOf(
  size: number,
  good: ActionCounts,
  bad: ActionCounts,
  lacking: (action: number) => number,
  minFailures: number,
): { faults: Fault[]; tests: number } {
  const faults: Fault[] = [];
  let tests = 0;
  const consider = (counts: Counts, first: number, second?: number): void => {
    if (counts.succeededWithout === 0 || counts.failedWith + counts.succeededWith < minFailures) return;
    tests++;
    if (counts.failedWith < minFailures || excessFailure(counts) < LEAST_EXCESS) return;
    faults.push({ first, second, counts, logChance: logChance(counts) });
  };
  for (let first = 0; first < size; first++) {
    const [succeededWithout, failedWithout] = [good.having[first]!, bad.having[first]!];
    const failedWith = failedWithout < bad.total ? lacking(first) : 0;
    consider({ failedWith, succeededWith: good.total - succeededWithout, failedWithout, succeededWithout }, first);
    for (let second = 0; second < size; second++) {
      const counts = {
        failedWith: bad.before(second, first),
        succeededWith: good.before(second, first),
        failedWithout: bad.before(first, second),
        succeededWithout: good.before(first, second),
      };
      consider(counts, first, second);
    }
  }
  // A lack is the simpler explanation, and wins a tie.
  const weight = ({ logChance, second }: Fault): number => logChance + (second === undefined ? 0 : 1e-6);
  return { faults: faults.sort((one, other) => weight(one) - weight(other)), tests };
}

function isSignificant(
  { counts, logChance }: Fault,
  tests: number,
  successes: number,
  minFailures: number,
  countNearMatches: () => number,
): boolean {
  const share = counts.succeededWithout / successes;
  if (logChance <= Math.log(FALSE_ALARM_RATE / tests)) {
    // What only some successes do may just mark an easier kind of task, unless the failures were of that kind.
    return share > 0.5 || countNearMatches() >= 0.75 * counts.failedWith;
  }
  return (
    share >= NEAR_MATCH.shareOfSuccesses &&
    excessFailure(counts) >= NEAR_MATCH.excess &&
    countNearMatches() >= minFailures
  );
}

/** How many failures did just what a success did, but for the fault. A few such count as significant. */
function nearMatches(failures: readonly Group<Failure[]>[], paths: readonly SuccessPath[]): number {
  const isNear = (failed: readonly string[], { sequence }: SuccessPath): boolean => {
    const places = failed.map((action) => sequence.indexOf(action));
    return !places.includes(-1) && Math.max(...places) + 1 - failed.length <= NEAR_MATCH.gaps;
  };
  return sum(
    failures.slice(0, COMPARED_PATHS).filter(({ item }) => paths.some((path) => isNear(item[0]!.sequence, path))),
  );
}

export function describeDifference({ missing, order, failures, counts }: Difference): Message {
  const having = counts.succeededWithout;
  const told = { failures: failures.length, having, successes: having + counts.succeededWith };
  return order
    ? messages.reversed({ ...told, first: nameOf(order[0]), second: nameOf(order[1]) })
    : messages.lacked({ ...told, actions: missing.slice(0, 3).map((action) => `"${nameOf(action)}"`) });
}
