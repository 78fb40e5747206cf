/** What the runs so far suggest about one task. */
export interface Forecast {
  readonly current: number;
  readonly candidate: number;
  /** Of the difference between the two versions' next scores. */
  readonly variance: number;
}

/** Summed scores of the pairs run on one task. */
export interface Tally {
  readonly pairs: number;
  readonly current: number;
  readonly candidate: number;
}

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
export function forecast(tally: Tally): Forecast {
  const [rows, columns] = [likelihoods(tally.pairs, tally.current), likelihoods(tally.pairs, tally.candidate)];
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
