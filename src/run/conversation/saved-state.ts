import { withDependencies } from "../../library/dependencies.js";
import type { Action, Task } from "../../records/task.js";
import type { Run } from "../run.js";
import type { Attachment } from "./attachments.js";
import type { Context, HistoryMarks } from "./context.js";
import type { LoadRequest } from "./loader.js";
import type { RunRecorder } from "./run-recorder.js";
import type { ToolList } from "./tool-list.js";
import { isUnderWay, type WorkingSet } from "./working-set.js";

/** A conversation between two model calls, as plain JSON. Progress is in it only where there is no store. */
export interface ConversationState {
  readonly format: 1;
  readonly session: string;
  /** The loaded skills, each with the id of its run. */
  readonly held: readonly (Pick<Run, "skill" | "version" | "task" | "revision"> & { run: string; idle: number })[];
  readonly current?: string;
  readonly paused: readonly [skill: string, run: string][];
  readonly memories: readonly string[];
  readonly residents: WorkingSet["residents"];
  readonly standing?: Context["standing"];
  readonly request?: RunRecorder["request"];
  readonly attachments: readonly Attachment[];
  readonly recent: readonly string[];
  readonly actions: readonly Action[];
  readonly ended: readonly Task[];
  readonly unstored?: readonly Run[];
  readonly tools: Pick<ToolList, "names" | "listed" | "requested"> & Partial<Pick<ToolList, "called">>;
  /** The load requests that wait. */
  readonly wishes: readonly { readonly wish: string; readonly by: LoadRequest["by"] }[];
  readonly marks: HistoryMarks;
}

export function saveState(context: Context): ConversationState {
  const { session, set, attachments, recent, recorder, tools, loadRequests, marks } = context;
  return structuredClone({
    format: 1,
    session,
    held: set.all.map(({ run: { id: run, skill, version, task, revision }, idle }) => ({
      skill,
      run,
      version,
      task,
      idle,
      revision,
    })),
    current: set.current?.run.skill,
    paused: [...set.paused],
    memories: set.memories,
    residents: set.residents,
    standing: context.standing,
    request: recorder.request,
    attachments: attachments.all,
    recent,
    actions: recorder.actions,
    ended: recorder.ended,
    unstored: [...recorder.unstored.values()],
    tools: { names: tools.names, listed: tools.listed, requested: tools.requested, called: tools.called },
    wishes: loadRequests.map(({ query, by }) => ({ wish: query, by })),
    marks,
  });
}

/** Where the store is ahead of the saved state, as after a crash, the store is right and the model is told. */
export async function restoreState(context: Context, state: ConversationState): Promise<void> {
  const { workspace, set, attachments, recorder, tools } = context;
  context.recent = state.recent;
  context.standing = state.standing;
  context.loadRequests.push(...state.wishes.map(({ wish, by }) => ({ query: wish, by })));
  Object.assign(set, { residents: state.residents, memories: [...state.memories] });
  Object.assign(recorder, { actions: [...state.actions], ended: [...state.ended], request: state.request });
  recorder.unstored = new Map(state.unstored?.map((run) => [run.skill, run]));
  Object.assign(tools, state.tools);
  Object.assign(context.marks, state.marks);
  for (const [skill, run] of state.paused) set.paused.set(skill, run);

  const snapshot = await workspace.catalog.current();
  for (const { skill, run, version, task, idle, revision } of state.held) {
    const profile = snapshot.find(skill);
    const loaded = profile && (await set.add(snapshot, profile, task, run));
    if (loaded?.run.version !== version) attachments.remove(({ owner }) => owner === skill);
    if (!loaded) continue;
    loaded.idle = idle;
    if (loaded.run.version !== version) set.send([loaded]);
    if (loaded.run.revision !== revision) recorder.actions = [];
    if (loaded.run.revision !== revision || loaded.run.version !== version) set.announce(loaded);
  }
  set.current = state.current === undefined ? undefined : set.loaded.get(state.current);
}

/** With no saved state, a session's unfinished runs are still in the store. The latest goes on. */
export async function recoverRuns({ workspace, set, recorder }: Context): Promise<void> {
  const runs = await recorder.unfinished();
  for (const { skill, id } of runs.toReversed()) set.paused.set(skill, id);
  const snapshot = await workspace.catalog.current();
  const profile = runs[0] && snapshot.find(runs[0].skill);
  if (!profile) return;
  await set.load(snapshot, withDependencies(snapshot, [profile]).skills, runs[0]!.task);
  set.current = set.all.find(isUnderWay);
}
