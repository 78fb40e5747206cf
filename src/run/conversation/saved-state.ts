import type { Action, Task } from "../../records/task.js";
import { findRuns } from "../stored-runs.js";
import type { Attachment } from "./attachments.js";
import type { Wish } from "./loader.js";
import type { Marks, Parts } from "./parts.js";
import { isUnderWay, type WorkingSet } from "./working-set.js";

/** A conversation between two model calls, as plain JSON. Progress is not in it: the store has that. */
export interface ConversationState {
  readonly format: 1;
  readonly session: string;
  readonly held: readonly {
    readonly skill: string;
    readonly run: string;
    readonly version: string;
    readonly task: string;
    readonly idle: number;
    readonly revision: number;
  }[];
  readonly current?: string;
  readonly paused: readonly [skill: string, run: string][];
  readonly memories: readonly string[];
  readonly residents: WorkingSet["residents"] & { readonly text: string };
  readonly attachments: readonly Attachment[];
  readonly recent: readonly string[];
  readonly actions: readonly Action[];
  readonly ended: readonly Task[];
  readonly tools: {
    readonly names: readonly string[];
    readonly listed: readonly string[];
    readonly requested: readonly string[];
  };
  readonly wishes: readonly Wish[];
  readonly marks: Marks;
}

export function saveParts({
  session,
  set,
  loader,
  attachments,
  keeper,
  tools,
  wishes,
  marks,
}: Parts): ConversationState {
  const { names, listed, requested } = tools;
  return structuredClone({
    format: 1,
    session,
    held: [...set.held.values()].map(({ run: { skill, id, version, task, revision }, idle }) => ({
      skill,
      run: id,
      version,
      task,
      idle,
      revision,
    })),
    current: set.current?.run.skill,
    paused: [...set.paused],
    memories: set.memories,
    residents: { ...set.residents, text: loader.residents },
    attachments: attachments.all,
    recent: loader.recent,
    actions: keeper.actions,
    ended: keeper.ended,
    tools: { names, listed, requested },
    wishes,
    marks,
  });
}

/** Where the store is ahead of the saved state, as after a crash, the store is right and the model is told. */
export async function restoreParts(parts: Parts, state: ConversationState): Promise<void> {
  const { workspace, set, loader, attachments, keeper, tools } = parts;
  const { text, ...residents } = state.residents;
  Object.assign(loader, { residents: text, recent: [...state.recent] });
  Object.assign(set, { residents, memories: [...state.memories] });
  Object.assign(keeper, { actions: [...state.actions], ended: [...state.ended] });
  Object.assign(tools, state.tools);
  Object.assign(parts.marks, state.marks);
  parts.wishes.push(...state.wishes);
  for (const [skill, run] of state.paused) set.paused.set(skill, run);

  const snapshot = await workspace.catalog.current();
  for (const { skill, run, version, task, idle, revision } of state.held) {
    const profile = snapshot.find(skill);
    const held = profile && (await set.hold(snapshot, profile, task, run));
    if (held?.run.version !== version) attachments.remove(({ owner }) => owner === skill);
    if (!held) continue;
    held.idle = idle;
    if (held.run.version !== version) set.send([held]);
    if (held.run.revision !== revision) keeper.actions = [];
    if (held.run.revision !== revision || held.run.version !== version) set.announce(held);
  }
  set.current = state.current === undefined ? undefined : set.held.get(state.current);
}

/** With no saved state, a session's unfinished runs are still in the store. The latest goes on. */
export async function recoverRuns({ workspace, session, set, keeper }: Parts): Promise<void> {
  const runs = await findRuns(await keeper.open(), { session, status: "active" });
  for (const { skill, id } of runs.toReversed()) set.paused.set(skill, id);
  const snapshot = await workspace.catalog.current();
  const profile = runs[0] && snapshot.find(runs[0].skill);
  if (!profile) return;
  await set.bring(snapshot, [profile], runs[0]!.task);
  set.current = [...set.held.values()].find(isUnderWay);
}
