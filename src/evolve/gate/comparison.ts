import type { Text } from "../../base/messages/message.js";
export type Verdict = "accept" | "reject" | "undecided";

export interface TracePoint {
  readonly rollouts: number;
  readonly evidence: number;
}

/** What a sequential test found. */
export interface Comparison {
  readonly verdict: Verdict;
  readonly reason: Text;
  /** Runs of either version, those that crashed included. On probation, live runs. */
  readonly rollouts: number;
  /** Runs that crashed or timed out. */
  readonly errors: number;
  /** Earlier scores of the current version that guided the drawing of tasks. */
  readonly reused?: number;
  /** Each version's estimated mean score; null before its first run. */
  readonly current: number | null;
  readonly candidate: number | null;
  /** It starts at 1. Unless the candidate is better, it ever reaches `threshold` with a chance of at most `alpha`. */
  readonly evidence: number;
  readonly threshold: number;
  readonly alpha: number;
  /** When undecided: about how many more runs would settle it. */
  readonly runsNeeded?: number;
  /** How the evidence moved. It reads best on a logarithmic axis. */
  readonly trace: readonly TracePoint[];
}

const TRACE_POINTS = 200;

/** At most about 200 points, the first and the last among them. */
export function thinned(trace: readonly TracePoint[]): TracePoint[] {
  const stride = Math.ceil(trace.length / TRACE_POINTS);
  return trace
    .filter((_, index) => index % stride === 0 || index === trace.length - 1)
    .map(({ rollouts, evidence }) => ({ rollouts, evidence: Number(evidence.toPrecision(4)) }));
}
