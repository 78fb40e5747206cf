import type { Message } from "../../base/messages/message.js";
import { type Worded, worded } from "../../base/messages/worded.js";
import { seededRandom } from "../../base/random.js";
import { type Comparison, type TracePoint, thinned, type Verdict } from "./comparison.js";
import { CrashReadings } from "./crash-readings.js";
import { messages } from "./messages.js";
import { type CompareOptions, checkOptions, earlierScores } from "./options.js";
import { type Pair, Rollouts } from "./rollouts.js";
import { type Draw, TaskSampler } from "./sampler.js";

/** Pairs in a row without a result, after which the evaluator is taken to be down; fewer if it never gave one. */
const MOST_CRASHES = 25;
const MOST_CRASHES_AT_FIRST = 4;

type Ending = "better" | "not better" | "tied" | "evaluator down" | "rests on crashes";

/**
 * Runs two versions on the same randomly drawn tasks until the evidence settles whether the candidate is better.
 * A candidate whose mean score over `tasks` is no higher is accepted with a chance of at most `alpha`, whatever it
 * gains or loses on single tasks and however long the test runs. The two runs of a pair are made together, in random
 * order, so an outage or a drift meets both versions alike.
 *
 * @example
 * const { verdict } = await compareVersions({ tasks, run: (version, task) => agent(prompts[version], task) });
 */
export async function compareVersions(options: CompareOptions): Promise<Worded<Comparison>> {
  return worded(await testVersions(options));
}

/** `compareVersions`, with its reason in every language. */
export async function testVersions(given: CompareOptions): Promise<Comparison> {
  const options = checkOptions(given);
  const { tasks, maxRollouts, alpha, minLift, minGain, signal } = options;
  const random = seededRandom(options.seed);
  const history = earlierScores(options);
  const sampler = new TaskSampler(history, 1 + minLift, random);
  const tests = new CrashReadings(alpha, 1 + minLift);
  const rollouts = new Rollouts(options);
  const trace: TracePoint[] = [{ rollouts: 0, evidence: 1 }];

  // Pairs are settled in the order drawn: taking the quickest first would favour whatever finishes quickly.
  const running: { draw: Draw; pair: Promise<Pair>; spent: number }[] = [];
  const width = Math.max(1, Math.floor(options.concurrency / 2));
  let crashed = 0;
  let hasScored = false;
  let ending: Ending | undefined;
  while (!ending && !signal?.aborted) {
    while (tasks.length > 0 && running.length < width && rollouts.spent + 2 <= maxRollouts) {
      if (options.mayGoOn?.(rollouts.spent) === false) break;
      const draw = sampler.draw();
      running.push({ draw, pair: rollouts.pair(tasks[draw.index]!, random() < 0.5), spent: rollouts.spent });
    }
    const next = running.shift();
    if (!next) break;
    const { current, candidate } = await next.pair;
    const complete = current !== undefined && candidate !== undefined;
    if (complete) sampler.observe(next.draw.index, current, candidate);
    tests.update(next.draw, { current, candidate });
    const { leftOut, weaker } = tests;
    crashed = complete ? 0 : crashed + 1;
    trace.push({ rollouts: next.spent, evidence: weaker.wealth });
    options.onProgress?.(trace.at(-1)!);

    hasScored ||= current !== undefined || candidate !== undefined;
    if (crashed >= (hasScored ? MOST_CRASHES : MOST_CRASHES_AT_FIRST)) ending = "evaluator down";
    else if (weaker.hasAccepted) ending = "better";
    else if (leftOut.hasAccepted && (weaker.hasGivenUp || weaker.isTied(minGain))) ending = "rests on crashes";
    else if (complete && leftOut.hasGivenUp) ending = "not better";
    else if (complete && leftOut.isTied(minGain)) ending = "tied";
  }
  await Promise.all(running.map(({ pair }) => pair));
  signal?.throwIfAborted();

  const means = { current: sampler.meanScore("current"), candidate: sampler.meanScore("candidate") };
  const runsNeeded = 2 * tests.weaker.pairsNeeded;
  const conclude = (): [Verdict, Message] => {
    const { errors, lastError: error } = rollouts;
    const scores = messages.scores({ ...means, rollouts: rollouts.spent });
    const goal = minLift > 0 ? messages.lift({ lift: minLift }) : messages.gain();
    if (tasks.length === 0) return ["undecided", messages.noTasks()];
    if (ending === "evaluator down" || (errors > 0 && means.current === null)) {
      return ["undecided", messages.evaluatorDown({ error })];
    }
    if (ending === "rests on crashes") return ["undecided", messages.restsOnCrashes({ scores, errors, error })];
    if (ending === "better") return ["accept", messages.accepted({ scores, goal })];
    if (ending) return ["reject", messages.rejected({ scores, goal })];
    return [
      "undecided",
      means.current === null ? messages.notRun({ runsNeeded }) : messages.undecided({ scores, runsNeeded }),
    ];
  };
  const [verdict, reason] = conclude();
  return {
    verdict,
    reason,
    rollouts: rollouts.spent,
    errors: rollouts.errors,
    reused: history.flat().length,
    ...means,
    evidence: tests.weaker.wealth,
    threshold: tests.weaker.threshold,
    alpha,
    ...(verdict === "undecided" ? { runsNeeded } : {}),
    trace: thinned(trace),
  };
}
