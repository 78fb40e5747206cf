import { batchesOf } from "../../base/collections.js";
import type { Experiment } from "../trials/experiment.js";

export interface ScreenResult {
  /** Tasks that the candidate failed every time, while its parent passed every time. */
  readonly broken: readonly string[];
  /** The prompting failure, if both versions failed it every time. */
  readonly unrepaired: readonly string[];
  /** False if the budget ran out first. */
  readonly finished: boolean;
}

const PASS = 0.5;
/** Graded scores on either side of the pass mark may differ by next to nothing. */
const CLEAR_LOSS = 0.25;

type Finding = "broken" | "unrepaired" | "fine" | "unfinished";

/** Replays a few past tasks. Agents are noisy, so one failure proves nothing. */
export async function screenForRegressions(experiment: Experiment, repeats: number): Promise<ScreenResult> {
  const { screen, prompting, concurrency } = experiment.plan;

  async function examine(task: string): Promise<Finding> {
    let parentAlwaysPassed = true;
    for (let repeat = 0; repeat < repeats; repeat++) {
      const candidate = await experiment.trial("screen", "candidate", repeat, task);
      if (!candidate) return "unfinished";
      if (candidate.score === null || candidate.score >= PASS) return "fine";
      if (!parentAlwaysPassed) continue;
      const parent = await experiment.trial("screen", "current", repeat, task);
      if (!parent) return "unfinished";
      parentAlwaysPassed = parent.score !== null && parent.score >= Math.max(PASS, candidate.score + CLEAR_LOSS);
      if (!parentAlwaysPassed && !prompting.includes(task)) return "fine";
    }
    return parentAlwaysPassed ? "broken" : "unrepaired";
  }

  const tasks = [...new Set([...prompting, ...screen])];
  const findings: Finding[] = [];
  for (const batch of batchesOf(tasks, concurrency)) {
    if (!findings.includes("broken")) findings.push(...(await Promise.all(batch.map(examine))));
  }
  const found = (finding: Finding): string[] => tasks.filter((_, index) => findings[index] === finding);
  return { broken: found("broken"), unrepaired: found("unrepaired"), finished: !findings.includes("unfinished") };
}
