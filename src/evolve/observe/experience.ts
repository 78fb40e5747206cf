import { brief } from "../../base/text.js";
import { isOfProject } from "../../library/names.js";
import type { Action, Task } from "../../records/task.js";
import { findTasks, lastSeq, type TaskFilter } from "../../records/tasks.js";
import type { Workspace } from "../../workspace/workspace.js";
import { type RootCause, statedCause } from "../reflect/cause.js";

const TASKS_PER_PAGE = 2_000;
const UNCOVERED_KEPT = 2_000;
const MESSAGE_CHARACTERS = 200;

export interface Failure {
  readonly id: string;
  readonly at: number;
  readonly version?: string;
  readonly cause: RootCause;
  readonly message: string;
  readonly sequence: readonly string[];
  /** Its last action failed, so later ones had no chance to run. */
  readonly brokeOff: boolean;
  /** The record's own words. */
  readonly rootCause?: string;
  readonly patch?: string;
}

/** All the successes that took the same actions. */
export interface SuccessPath {
  readonly sequence: readonly string[];
  readonly count: number;
  /** The id of the latest, and the version that it ran on. */
  readonly example: string;
  readonly version?: string;
}

/** How one skill's tasks went, without their bulk. */
export interface Experience {
  readonly successes: Map<string, SuccessPath>;
  /** Oldest first. */
  readonly failures: Failure[];
  /** Successes since the last failure that was not the environment's. */
  streak: number;
}

export interface Observations {
  readonly bySkill: ReadonlyMap<string, Experience>;
  /** The latest tasks that no skill served, unless one skill was asked for. */
  readonly uncovered?: readonly Task[];
}

export type TaskScope = Pick<TaskFilter, "skill" | "since">;

/** Gathers the latest tasks by skill, reading them a page at a time. */
export async function observe(workspace: Workspace, { skill, since }: TaskScope = {}): Promise<Observations> {
  const store = await workspace.store();
  let afterSeq = await lastSeq(store, "tasks", workspace.settings.reflectionTasks);
  const snapshot = await workspace.catalog.current();
  // A project's skill may have the name of the one that served, and a new skill may go into this project's folder.
  const isAnother = (key: string): boolean => snapshot.find(key) !== snapshot.withKey(key);
  const isForProject = snapshot.roots.some(({ scope, part }) => scope === "project" && !part);
  const bySkill = new Map<string, Experience>();
  let uncovered: Task[] = [];
  for (;;) {
    const page = await findTasks(store, { skill, since, afterSeq, limit: TASKS_PER_PAGE });
    for (const task of page) {
      if (task.skills.length === 0 && (!isForProject || isOfProject(workspace, task.project)))
        uncovered.push({ ...task, actions: [] });
      for (const use of task.skills) {
        if ((skill !== undefined && use.skill !== skill) || isAnother(use.skill)) continue;
        if (!bySkill.has(use.skill)) bySkill.set(use.skill, { successes: new Map(), failures: [], streak: 0 });
        note(bySkill.get(use.skill)!, task, use.version);
      }
    }
    uncovered = uncovered.slice(-UNCOVERED_KEPT);
    if (page.length < TASKS_PER_PAGE) return skill === undefined ? { bySkill, uncovered } : { bySkill };
    afterSeq = page.at(-1)!.seq;
  }
}

function note(experience: Experience, task: Task, version: string | undefined): void {
  if (task.outcome === "success") {
    const sequence = sequenceOf(task.actions);
    const signature = sequence.join("\0");
    const count = (experience.successes.get(signature)?.count ?? 0) + 1;
    experience.successes.set(signature, { sequence, count, example: task.id, version });
    experience.streak++;
  } else if (task.outcome === "failure" || (task.rootCause && task.patch)) {
    experience.failures.push(failureOf(task, version));
    if (!task.environmental) experience.streak = 0;
  }
}

export function failureOf(task: Task, version?: string): Failure {
  const { id, at, actions, rootCause, patch } = task;
  const message = task.failure ?? rootCause ?? task.correction ?? actions.findLast(({ failed }) => failed)?.result;
  return {
    id,
    at,
    version,
    rootCause,
    patch,
    cause: statedCause(task),
    message: brief(message ?? "", MESSAGE_CHARACTERS),
    sequence: sequenceOf(actions),
    brokeOff: actions.at(-1)?.failed === true,
  };
}

const LONGEST_SEQUENCE = 200;
const LONGEST_NAME = 120;
const COUNTED_REPEATS = 3;

/** How a run was steered. These are evidence for a model, and never a step. */
const BOOKKEEPING = new Set(["open_tool", "go back", "rule out"]);

const SKILL_FILE = /(?<![\w.-])(?:scripts|references)\/[\p{L}\p{N}_./-]{1,80}?\.[a-z]{1,4}\b/u;
const SHELL = /^(?:bash|shell|sh|exec(?:ute)?(?:_command)?|run_(?:shell_|terminal_)?(?:command|cmd)|terminal)$/i;
const OPENS_FILES = /read|view|run|exec|bash|shell|script|terminal|python|node/i;
const COMMAND =
  /^(?:\{.*?"(?:command|cmd)": ?")?(?:cd \S+ && )?([a-z][\w.-]*(?: (?:run |-m )?[a-z][a-z:_-]*(?=[ "]|$))?)/;

/**
 * What an action did, apart from the task's own values: a skill's script or reference if it used one, a shell
 * command's first words, or else its name.
 */
function actionName({ name, input }: Action): string {
  if (input === undefined && /^[\w./-]{1,80}$/.test(name)) return name;
  const label = name.replace(/^(?:step \d+[.:)]|\d+[.)、](?!\d)|第.{1,3}步[：:]|步骤 ?\d+[：:])\s*(?=\S)/i, "");
  const tool = /^([\w.-]+)\(.*\)$/s.exec(label)?.[1];
  const invoked = tool !== undefined || /^(?:\S+ )?\S*scripts\//.test(label) ? label : undefined;
  const used = invoked ?? (OPENS_FILES.test(label) ? input?.slice(0, 400) : undefined);
  const command = SHELL.test(label) ? COMMAND.exec(input?.slice(0, 400) ?? "")?.[1] : undefined;
  return SKILL_FILE.exec(used ?? "")?.[0] ?? command ?? tool ?? brief(label.replace(/[`<>]/g, ""), LONGEST_NAME);
}

/** A run's actions as names. A repeat in a row counts once; a later one is `name`, a line break and its count. */
function sequenceOf(actions: readonly Action[]): string[] {
  const names = actions
    .slice(0, LONGEST_SEQUENCE)
    .map(actionName)
    .filter((name) => !BOOKKEEPING.has(name));
  const seen = new Map<string, number>();
  return names.flatMap((name, index) => {
    if (!name || name === names[index - 1]) return [];
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return count === 1 ? name : count <= COUNTED_REPEATS ? `${name}\n${count}` : [];
  });
}

/** The name of an entry of a sequence, without its count. */
export const nameOf = (entry: string): string => entry.split("\n")[0]!;
