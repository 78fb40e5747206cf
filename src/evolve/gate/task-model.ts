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

const PRIOR = PASS_RATES.flatMap((current, row) =>
  PASS_RATES.map((candidate, column) => ({
    current,
    candidate,
    logWeight: Math.log(SHARES[row]! * ((row === column ? UNAFFECTED : 0) + (1 - UNAFFECTED) * SHARES[column]!)),
  })),
);

/** A posterior over both versions' pass rates. A poor forecast costs the gate runs, and never its guarantee. */
export function forecast({ pairs, current, candidate }: Tally): Forecast {
  const fit = (rate: number, sum: number): number => sum * Math.log(rate) + (pairs - sum) * Math.log(1 - rate);
  const logWeights = PRIOR.map((cell) => cell.logWeight + fit(cell.current, current) + fit(cell.candidate, candidate));
  const best = Math.max(...logWeights);
  const sums = { weight: 0, current: 0, candidate: 0, disagreement: 0 };
  for (const [index, cell] of PRIOR.entries()) {
    const weight = Math.exp(logWeights[index]! - best);
    sums.weight += weight;
    sums.current += weight * cell.current;
    sums.candidate += weight * cell.candidate;
    sums.disagreement += weight * (cell.current + cell.candidate - 2 * cell.current * cell.candidate);
  }
  const gain = (sums.candidate - sums.current) / sums.weight;
  return {
    current: sums.current / sums.weight,
    candidate: sums.candidate / sums.weight,
    variance: sums.disagreement / sums.weight - gain ** 2,
  };
}
