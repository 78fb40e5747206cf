import { oneLine, shortened } from "../../base/text.js";
import { isOfProject } from "../../library/names.js";
import { outlineOf } from "../../records/outline.js";
import { judgedOutlines, type OutlinedTask, tasksWithoutSkill } from "../../records/outlined-tasks.js";
import type { Task } from "../../records/task.js";
import { lastSeq, type TaskFilter } from "../../records/tasks.js";
import { usesBySkill } from "../../records/usage.js";
import type { Workspace } from "../../workspace/workspace.js";
import { type RootCause, statedCause } from "../reflect/cause.js";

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
  /** Every failure of a task that no skill served, oldest first. */
  readonly unserved: readonly Failure[];
  /** The latest tasks that no skill served, unless one skill was asked for. */
  readonly uncovered?: readonly Task[];
}

export type TaskScope = Pick<TaskFilter, "skill" | "since">;

/** Gathers the latest tasks by skill. It reads their outlines, not their actions. */
export async function observe(workspace: Workspace, { skill, since }: TaskScope = {}): Promise<Observations> {
  const store = await workspace.store();
  const range = { since, afterSeq: await lastSeq(store, "tasks", workspace.settings.reflectionTasks) };
  const snapshot = await workspace.catalog.current();
  // A project's skill may have the name of the one that served, and a new skill may go into this project's folder.
  const isAnother = (key: string): boolean => snapshot.find(key) !== snapshot.withKey(key);
  const isForProject = snapshot.roots.some(({ scope, part }) => scope === "project" && !part);
  const isHere = isForProject ? projectTest(workspace) : (): boolean => true;
  // A skill whose tasks have no outcome may still have been corrected in a later turn.
  const used = [...(await usesBySkill(store, "tasks", since)).keys()].filter(
    (key) => (skill === undefined || key === skill) && !isAnother(key),
  );
  const bySkill = new Map<string, Experience>(
    used.map((key) => [key, { successes: new Map(), failures: [], streak: 0 }]),
  );
  const unserved: Failure[] = [];
  for await (const page of judgedOutlines(store, { ...range, skill })) {
    for (const task of page) {
      if (task.skills.length === 0 && task.outcome === "failure" && isHere(task.project))
        unserved.push(outlinedFailure(task));
      for (const use of task.skills) {
        const experience = bySkill.get(use.skill);
        if (experience) note(experience, task, use.version);
      }
    }
  }
  if (skill !== undefined) return { bySkill, unserved };
  return { bySkill, unserved, uncovered: await tasksWithoutSkill(store, range, isHere, UNCOVERED_KEPT) };
}

/** Asks the disk once for each folder, as a few recur in all tasks. */
function projectTest(workspace: Workspace): (folder?: string) => boolean {
  const answers = new Map<string | undefined, boolean>();
  return (folder) => answers.get(folder) ?? answers.set(folder, isOfProject(workspace, folder)).get(folder)!;
}

function note(experience: Experience, task: OutlinedTask, version: string | undefined): void {
  if (task.outcome === "success") {
    const { sequence } = task.outline;
    const signature = sequence.join("\0");
    const count = (experience.successes.get(signature)?.count ?? 0) + 1;
    experience.successes.set(signature, { sequence, count, example: task.id, version });
    experience.streak++;
  } else {
    experience.failures.push(outlinedFailure(task, version));
    if (!task.environmental) experience.streak = 0;
  }
}

export const failureOf = (task: Task): Failure => outlinedFailure({ ...task, outline: outlineOf(task) });

function outlinedFailure(task: OutlinedTask, version?: string): Failure {
  const { id, at, outline, rootCause, patch } = task;
  const message = task.failure ?? rootCause ?? task.correction ?? outline.error ?? "";
  return {
    id,
    at,
    version,
    rootCause,
    patch,
    cause: statedCause(task),
    message: shortened(oneLine(message), MESSAGE_CHARACTERS),
    sequence: outline.sequence,
    brokeOff: outline.brokeOff === true,
  };
}

/** The name of an entry of a sequence, without its count. */
export const nameOf = (entry: string): string => entry.split("\n")[0]!;
