import { setTimeout as sleep } from "node:timers/promises";
import { hasKind, textOf } from "../base/errors.js";
import { english } from "../base/messages/message.js";
import { type Word, type Worded, worded } from "../base/messages/worded.js";
import { DAY_MS, HOUR_MS } from "../base/time.js";
import { lastSeq } from "../records/tasks.js";
import type { Workspace } from "../workspace/workspace.js";
import { type Evolution, type EvolveOptions, evolve } from "./evolve.js";
import { messages } from "./messages.js";
import { findProposals } from "./register/proposals.js";
import { trialsSince } from "./trials/trial.js";

export interface WatchOptions extends Omit<EvolveOptions, "signal"> {
  /** The most evaluator runs in any 24 hours, by all processes together. Default: the `dailyBudget` setting. */
  readonly dailyBudget?: number;
  /** Default: the `watchSeconds` setting. */
  readonly intervalSeconds?: number;
  /** Hears each round in which a proposal was opened or moved on. */
  readonly onRound?: (evolution: Worded<Evolution>) => void;
}

/** With nothing new to learn from, a round is still made this often, for trials that an outage or the budget stopped. */
const IDLE_MS = HOUR_MS;

/** Evolves the library whenever there is something new, until `signal` fires. A failed round is reported and retried. */
export async function keepEvolving(
  workspace: Workspace,
  options: WatchOptions,
  signal: AbortSignal,
  { holdsProcess = true, word = english as Word } = {},
): Promise<void> {
  const { dailyBudget = workspace.settings.dailyBudget, intervalSeconds = workspace.settings.watchSeconds } = options;
  const reported = new Map<string, string>();
  let last = { state: "", at: 0 };
  let reflected = last;
  while (!signal.aborted) {
    try {
      const state = await stateOf(workspace);
      const left = dailyBudget - (await trialsSince(await workspace.store(), Date.now() - DAY_MS));
      // A model is paid for by the question, so it is asked only now and then, and only about something new.
      const mayAsk =
        state !== reflected.state && Date.now() - reflected.at >= workspace.settings.watchModelMinutes * 60_000;
      if (mayAsk || state !== last.state || Date.now() - last.at > IDLE_MS) {
        if (mayAsk) reflected = { state, at: Date.now() };
        const settings = mayAsk ? workspace.settings : { ...workspace.settings, reflectWith: "none" as const };
        const budget = Math.max(0, Math.min(left, options.budget ?? workspace.settings.evolveBudget));
        const { proposals, rollouts } = await evolve({ ...workspace, settings }, { ...options, budget, signal });
        last = { state, at: Date.now() };
        const moved = proposals.filter(({ id, status, reason }) => reported.get(id) !== status + english(reason));
        for (const { id, status, reason } of moved) reported.set(id, status + english(reason));
        if (moved.length > 0) options.onRound?.(worded({ proposals: moved, rollouts }, word));
      }
    } catch (error) {
      if (signal.aborted) return;
      if (last.at === 0 && hasKind(error, "invalid")) throw error;
      workspace.notice(messages.roundFailed({ reason: textOf(error) }));
    }
    await sleep(intervalSeconds * 1_000, undefined, { signal, ref: holdsProcess }).catch(() => undefined);
  }
}

/** Changes with every recorded task, new proposal and edit of a skill. */
async function stateOf(workspace: Workspace): Promise<string> {
  const store = await workspace.store();
  const [proposal] = await findProposals(store, { limit: 1 });
  return JSON.stringify([await lastSeq(store), proposal?.at, (await workspace.catalog.current()).fingerprint]);
}
