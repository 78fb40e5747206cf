import { groupBy } from "../../base/collections.js";
import { storeVersion } from "../../library/versions.js";
import type { Task } from "../../records/task.js";
import { findTasks } from "../../records/tasks.js";
import type { Workspace } from "../../workspace/workspace.js";
import { evalCasesOf, readableCasesOf } from "../evaluators/eval-cases.js";
import type { FolderDiff } from "../register/difference.js";
import { BY_TEXT, withRouterFor } from "../verify/routing-screen.js";
import { type TrialRunner, taskHash } from "./trial.js";

export interface TaskChoice {
  readonly gate: readonly string[];
  readonly screen: readonly string[];
  /** The failure that prompted the change, if any. */
  readonly prompting: readonly string[];
  /** The smallest gain that is worth looking for on these tasks. */
  readonly minGain: number;
  /** By a task's hash, the skill that it loads today. On that task, a new skill runs against this one. */
  readonly incumbents?: Readonly<Record<string, { readonly name: string; readonly version: string }>>;
}

export interface TaskSources extends FolderDiff {
  readonly key: string;
  /** Ids of the tasks that the change was written from, and of others like them. */
  readonly evidence?: readonly string[];
  readonly related?: readonly string[];
  /** Tasks that the user named. The gate then uses these alone. */
  readonly given?: readonly string[];
  /** It is to join the library as a new skill, so it must beat what its tasks load already. */
  readonly isNewSkill?: boolean;
}

/** Records are read this many times over, since tasks repeat and a resumed plan names older ones. */
const LOOK_BACK = 10;
const MIN_HELD_OUT_FAILURES = 2;
const MAX_IDS = 500;

const textsOf = (tasks: readonly Task[]): string[] => [...new Set(tasks.map(({ task }) => task))];
const failed = ({ outcome, environmental }: Task): boolean => outcome === "failure" && !environmental;
const hasText = ({ task }: Task): boolean => task.trim() !== "";

/** The tasks for the screen and the gate, and all that were considered. `needsCases` allows only a skill's evals. */
export async function chooseTasks(
  workspace: Workspace,
  sources: TaskSources,
  { needsCases, canReplay = () => true }: Partial<TrialRunner> = {},
): Promise<{ readonly choice: TaskChoice; readonly known: readonly string[] }> {
  const { gateTasks, screenTasks, minGain, minHeldOutTasks } = workspace.settings;
  const suite = sources.before.length > 0 ? sources.before : sources.after;
  const cases = (needsCases ? evalCasesOf : readableCasesOf)(suite).map(({ prompt }) => prompt);
  if (needsCases) {
    return { choice: { gate: cases, screen: cases.slice(0, screenTasks), prompting: [], minGain }, known: cases };
  }

  const store = await workspace.store();
  const byIds = async (ids: readonly string[] = []): Promise<Task[]> =>
    (await findTasks(store, { ids: ids.slice(0, MAX_IDS) })).filter(hasText).filter(canReplay);
  const evidence = await byIds(sources.evidence);
  const recent = sources.given && sources.before.length === 0 ? [] : await tasksOfItsKind(workspace, sources);
  const past = [...recent.filter(canReplay), ...(await byIds(sources.related)), ...evidence];

  // The latest tasks whatever their outcome: choosing the failures would hide what a change loses on the rest.
  const all = textsOf(past);
  const seen = new Set(textsOf(evidence));
  const failures = new Set(textsOf(past.filter(failed)));
  const heldOut = all.filter((task) => !seen.has(task)).slice(0, gateTasks);
  const heldOutFailures = heldOut.filter((task) => failures.has(task)).length;
  const isEnough = heldOut.length >= minHeldOutTasks && heldOutFailures >= MIN_HELD_OUT_FAILURES;
  const recorded = isEnough ? heldOut : [...seen, ...heldOut].slice(0, gateTasks);
  const gate = sources.given ?? (recorded.length > 0 ? recorded : cases);

  const prompting = textsOf(evidence.filter(failed)).slice(0, 1);
  const successes = textsOf(past.filter(({ outcome }) => outcome === "success"));
  const screen = [...new Set([...successes, ...gate])]
    .filter((task) => !prompting.includes(task))
    .slice(0, screenTasks);
  // Repairing a rare failure is a small gain, and must be looked for that much longer.
  const failing = gate.filter((task) => failures.has(task)).length / gate.length;
  const choice = { gate, screen, prompting, minGain: failing > 0 ? Math.min(minGain, failing / 2) : minGain };
  return { choice, known: [...all, ...gate] };
}

export async function findIncumbents(
  workspace: Workspace,
  { gate, screen, prompting }: TaskChoice,
): Promise<TaskChoice["incumbents"]> {
  const { settings, router } = workspace;
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  const loaded = new Map<string, string | undefined>();
  for (const task of new Set([...gate, ...screen, ...prompting])) {
    loaded.set(task, (await router.route(task.slice(0, settings.maxRequestCharacters), BY_TEXT)).skills[0]?.name);
  }
  const incumbents: Record<string, { name: string; version: string }> = {};
  for (const [name, tasks] of groupBy(loaded.keys(), (task) => loaded.get(task))) {
    if (!name) continue;
    const { key, path } = snapshot.get(name);
    const version = await storeVersion(store, key, path, settings);
    for (const task of tasks) incumbents[taskHash(task)] = { name, version };
  }
  return incumbents;
}

/** A skill's own past tasks or, for a new skill, those that routing would send to it. */
async function tasksOfItsKind(workspace: Workspace, { key, before, after }: TaskSources): Promise<Task[]> {
  const store = await workspace.store();
  const limit = workspace.settings.gateTasks * LOOK_BACK;
  const tasks = (await findTasks(store, { skill: before.length > 0 ? key : undefined, limit })).filter(hasText);
  if (before.length > 0 || tasks.length === 0) return tasks;
  return withRouterFor(workspace, key, after, async (router) => {
    const its = new Set<string>();
    for (const request of textsOf(tasks)) {
      const [first] = (await router.route(request, BY_TEXT)).skills;
      if (first?.key === key) its.add(request);
    }
    return tasks.filter(({ task }) => its.has(task));
  });
}
