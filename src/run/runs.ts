import { conflict } from "../base/errors.js";
import { DAY_MS } from "../base/time.js";
import { storedKey } from "../library/names.js";
import { serveSkill } from "../library/serving.js";
import { readSkillFiles } from "../library/skill-files.js";
import { prepareAction } from "../records/prepare.js";
import type { Action } from "../records/task.js";
import type { Workspace } from "../workspace/workspace.js";
import { messages } from "./messages.js";
import type { RunOptions } from "./new-run.js";
import { advance, finish, goBack, ruleOut, type Transition } from "./progress.js";
import type { Verdict } from "./run.js";
import { type RunView, viewRun } from "./run-view.js";
import { countRuns, findRuns, getRun, moveRun, type RunFilter } from "./stored-runs.js";

export interface StepOptions {
  readonly step?: number;
  /** What was found or decided, for whoever takes the run up later. */
  readonly note?: string;
  /** The tool calls made since the last change to the run. They become part of its outcome. */
  readonly actions?: readonly Action[];
}

export interface ChangedRun extends RunView {
  /** False for a retry, which changes nothing. */
  readonly changed: boolean;
}

const UNCLAIMED_RUN_MS = DAY_MS;

/** Starts a run of the version that serves now. Later edits to the skill do not reach it. */
export async function startRun(workspace: Workspace, skill: string, options: RunOptions = {}): Promise<RunView> {
  // Only starting needs the Markdown parser.
  const { keepRun, newRun } = await import("./new-run.js");
  const snapshot = await workspace.catalog.current();
  const served = serveSkill(workspace, snapshot.get(skill), options.session);
  const files = readSkillFiles(served.folder, workspace.settings);
  const run = newRun(workspace, snapshot, served, files, options);
  await keepRun(await workspace.store(), run, files);
  workspace.noteRequest({
    request: run.task,
    loaded: [run.skill],
    candidates: [],
    source: "run",
    session: run.session,
  });
  return viewRun(run, workspace.settings);
}

export async function showRun(workspace: Workspace, id: string): Promise<RunView> {
  return viewRun(await getRun(await workspace.store(), id), workspace.settings);
}

/** Records the current step as done. With `step`, only if the run is at that step, so a retry skips nothing. */
export function advanceRun(workspace: Workspace, id: string, options: StepOptions = {}): Promise<ChangedRun> {
  return change(workspace, id, advance(options), options.actions);
}

/** Reopens `step`, by default the one before the current. */
export function goBackInRun(workspace: Workspace, id: string, options: StepOptions = {}): Promise<ChangedRun> {
  return change(workspace, id, goBack(options), options.actions);
}

export function ruleOutInRun(workspace: Workspace, id: string, branch: string): Promise<ChangedRun> {
  return change(workspace, id, ruleOut(branch));
}

/** Ends a run, and records it as a task. */
export function finishRun(
  workspace: Workspace,
  id: string,
  options: Verdict & Pick<StepOptions, "actions"> = {},
): Promise<ChangedRun> {
  return change(workspace, id, finish(options), options.actions);
}

/** The most recently changed first. `skill` is a name in any spelling. */
export async function listRuns(workspace: Workspace, filter: RunFilter = {}): Promise<RunView[]> {
  const skill = filter.skill && (await storedKey(workspace, filter.skill));
  const runs = await findRuns(await workspace.store(), { ...filter, skill });
  return runs.map((run) => viewRun(run, workspace.settings));
}

/** One page of `listRuns`, and how many there are in all. */
export async function pageOfRuns(workspace: Workspace, filter: RunFilter): Promise<{ runs: RunView[]; total: number }> {
  const skill = filter.skill && (await storedKey(workspace, filter.skill));
  const total = await countRuns(await workspace.store(), { ...filter, skill });
  return { runs: await listRuns(workspace, filter), total };
}

/**
 * A session's unfinished runs. A host's session is unknown to the commands and tools that its agent calls,
 * so this project's runs of the last day that have no session count too.
 */
export async function activeRuns(workspace: Workspace, session?: string): Promise<RunView[]> {
  const own = session ? await listRuns(workspace, { status: "active", session }) : [];
  const unclaimed = { session: null, project: workspace.project, since: Date.now() - UNCLAIMED_RUN_MS };
  return [...own, ...(await listRuns(workspace, { status: "active", ...unclaimed }))];
}

async function change(
  workspace: Workspace,
  id: string,
  move: Transition,
  actions?: readonly Action[],
): Promise<ChangedRun> {
  const store = await workspace.store();
  const seen = await getRun(store, id);
  if (workspace.token?.role === "agent" && seen.actor !== workspace.actor) {
    throw conflict(messages.notYours({ actor: seen.actor, run: id }));
  }
  const { run, changed, task } = await moveRun(store, workspace.settings, seen, move, actions?.map(prepareAction));
  if (task) await workspace.record([task]);
  return { ...viewRun(run, workspace.settings), changed };
}
