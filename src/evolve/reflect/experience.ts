import { brief } from "../../base/text.js";
import type { Task } from "../../records/task.js";
import { findTasks, type TaskFilter } from "../../records/tasks.js";
import type { Workspace } from "../../workspace/workspace.js";
import { type RootCause, statedCause } from "./cause.js";
import { sequenceOf } from "./sequence.js";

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
export interface Path {
  readonly sequence: readonly string[];
  readonly count: number;
  /** The id of the latest, and the version that it ran on. */
  readonly example: string;
  readonly version?: string;
}

/** How one skill's tasks went, without their bulk. */
export interface Experience {
  readonly successes: Map<string, Path>;
  /** Oldest first. */
  readonly failures: Failure[];
  /** Successes since the last failure that was not the environment's. */
  streak: number;
}

export interface Experiences {
  readonly bySkill: ReadonlyMap<string, Experience>;
  /** The latest tasks that no skill served. */
  readonly uncovered: readonly Task[];
}

export type TaskScope = Pick<TaskFilter, "skill" | "since">;

/** Reads the latest tasks a page at a time. */
export async function readExperiences(workspace: Workspace, { skill, since }: TaskScope = {}): Promise<Experiences> {
  const store = await workspace.store();
  const oldest = store.selectFrom("tasks").select("seq").orderBy("seq", "desc").limit(1);
  let afterSeq = (await oldest.offset(workspace.settings.reflectionTasks).executeTakeFirst())?.seq ?? 0;
  const bySkill = new Map<string, Experience>();
  let uncovered: Task[] = [];
  for (;;) {
    const page = await findTasks(store, { skill, since, afterSeq, limit: TASKS_PER_PAGE });
    for (const task of page) {
      // A label says that a skill was the right one; nothing ran.
      if (task.source === "label") continue;
      if (task.skills.length === 0) uncovered.push({ ...task, actions: [] });
      for (const use of task.skills) {
        if (skill !== undefined && use.skill !== skill) continue;
        if (!bySkill.has(use.skill)) bySkill.set(use.skill, { successes: new Map(), failures: [], streak: 0 });
        note(bySkill.get(use.skill)!, task, use.version);
      }
    }
    uncovered = uncovered.slice(-UNCOVERED_KEPT);
    if (page.length < TASKS_PER_PAGE) return { bySkill, uncovered };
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
