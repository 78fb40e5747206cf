import { type Comparison, type TracePoint, thinned, type Verdict } from "./comparison.js";
import { messages } from "./messages.js";

export interface LiveRun {
  /** Whether the draw gave this run the candidate. */
  readonly onCandidate: boolean;
  readonly success: boolean;
}

/** Shares of wealth staked. Their average is nearly as good as the best, whatever the size of the gain. */
const STAKES = [0.08, 0.2, 0.45, 0.85];
const MIN_RUNS_EACH = 3;
const SMALLEST_PLANNED_GAIN = 0.05;

/**
 * A two-sample sequential test on runs in the order that they ended. It bets that a run which went better than usual
 * was the candidate's. If the versions are alike, that is a bet on the draw alone, so the error rate holds however
 * the mix of tasks drifts. The opposite bet rolls a candidate back at the same error rate.
 */
export function testLiveRuns(runs: readonly LiveRun[], share: number, alpha: number): Comparison {
  const threshold = 1 / alpha;
  const average = (wealths: readonly number[]): number => wealths.reduce((sum, one) => sum + one) / wealths.length;
  let [backing, opposing] = [STAKES.map(() => 1), STAKES.map(() => 1)];
  const tallies = { current: { runs: 0, passed: 0 }, candidate: { runs: 0, passed: 0 } };
  const trace: TracePoint[] = [{ rollouts: 0, evidence: 1 }];
  let verdict: Verdict = "undecided";

  for (const { onCandidate, success } of runs) {
    const usual = (tallies.current.passed + tallies.candidate.passed + 1) / (trace.length + 1);
    const largest = Math.max(usual, 1 - usual) / Math.min(share, 1 - share);
    const surprise = (Number(success) - usual) / (onCandidate ? share : share - 1) / largest;
    backing = backing.map((wealth, index) => wealth * (1 + STAKES[index]! * surprise));
    opposing = opposing.map((wealth, index) => wealth * (1 - STAKES[index]! * surprise));
    const tally = tallies[onCandidate ? "candidate" : "current"];
    tally.runs++;
    tally.passed += Number(success);
    trace.push({ rollouts: trace.length, evidence: average(backing) });

    // Runs of one version alone cannot come from a fair draw, and compare nothing.
    if (Math.min(tallies.current.runs, tallies.candidate.runs) < MIN_RUNS_EACH) continue;
    if (average(backing) >= threshold) verdict = "accept";
    else if (average(opposing) >= threshold) verdict = "reject";
    if (verdict !== "undecided") break;
  }

  const [current = null, candidate = null] = [tallies.current, tallies.candidate].map(({ runs, passed }) =>
    runs > 0 ? passed / runs : null,
  );
  const rollouts = trace.length - 1;
  const gain = Math.max(SMALLEST_PLANNED_GAIN, Math.abs((candidate ?? 0.5) - (current ?? 0.5)));
  const distance = Math.log(threshold / Math.max(average(backing), average(opposing)));
  const runsNeeded = Math.max(1, Math.ceil(distance / (2 * share * (1 - share) * gain ** 2)));
  const scores = messages.liveScores({ current, candidate, rollouts });
  const isOneSided = current === null || candidate === null;
  const reasons = {
    accept: messages.liveAccepted({ scores }),
    reject: messages.liveRejected({ scores }),
    undecided: isOneSided ? messages.liveOneSided({ rollouts }) : messages.liveUndecided({ scores, runsNeeded }),
  };
  return {
    verdict,
    reason: reasons[verdict],
    rollouts,
    errors: 0,
    current,
    candidate,
    evidence: average(backing),
    threshold,
    alpha,
    trace: thinned(trace),
    ...(verdict === "undecided" && !isOneSided ? { runsNeeded } : {}),
  };
}
