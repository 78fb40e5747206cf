import { groupBy } from "../../base/collections.js";
import { brief } from "../../base/text.js";
import type { Task } from "../../records/task.js";
import { findTasks } from "../../records/tasks.js";
import { skillKey } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { type Experience, type Failure, failureOf, observe, type TaskScope } from "../observe/experience.js";
import type { RootCause } from "./cause.js";
import { contrast, describeDifference } from "./contrast.js";
import { findDiagnoses } from "./diagnoses.js";
import { clusterTasks } from "./uncovered.js";

const EXAMPLES = 3;
const VALUES = /"[^"]*"|[\w.-]*[\d/\\][\w./\\-]*/g;

export interface FailureGroup {
  /** The skill's key; null for tasks that no skill served. */
  readonly skill: string | null;
  readonly cause: RootCause;
  readonly summary: string;
  readonly count: number;
  readonly lastAt: number;
  /** The latest few. */
  readonly examples: readonly Task[];
}

export interface FailureGroups {
  /** The largest first. */
  readonly groups: readonly FailureGroup[];
  /** All failures, those in groups beyond the limit included. */
  readonly failures: number;
}

type Found = Pick<FailureGroup, "skill" | "cause" | "summary"> & { readonly failures: readonly Failure[] };

/** Groups failures by cause. It asks no model, but uses what one has said before. */
export async function groupFailures(workspace: Workspace, scope: TaskScope, limit: number): Promise<FailureGroups> {
  const { bySkill, uncovered = [] } = await observe(workspace, scope);
  const found = [...uncoveredGroups(uncovered, workspace.settings.newSkillTasks)];
  for (const [skill, experience] of bySkill) {
    for (const group of await skillGroups(workspace, skill, experience)) found.push(group);
  }
  const store = await workspace.store();
  const groups: FailureGroup[] = [];
  found.sort((one, other) => other.failures.length - one.failures.length);
  for (const { failures, ...group } of found.slice(0, limit)) {
    const latest = failures.toSorted((one, other) => other.at - one.at).slice(0, EXAMPLES);
    const examples = await findTasks(store, { ids: latest.map(({ id }) => id) });
    groups.push({ ...group, count: failures.length, lastAt: latest[0]!.at, examples });
  }
  return { groups, failures: found.reduce((sum, { failures }) => sum + failures.length, 0) };
}

async function skillGroups(workspace: Workspace, skill: string, experience: Experience): Promise<Found[]> {
  const differences = contrast(experience, workspace.settings.minFailures);
  const explained = new Set(differences.flatMap(({ failures }) => failures));
  const rest = experience.failures.filter((failure) => !explained.has(failure));
  const diagnoses = (await findDiagnoses(await workspace.store(), skill)).filter(
    ({ rootCause }) => rootCause !== "unknown",
  );
  const byTask = new Map(diagnoses.flatMap((diagnosis) => diagnosis.tasks.map((id) => [id, diagnosis])));
  const told = rest.map((failure) => {
    const diagnosis = byTask.get(failure.id);
    return diagnosis ? { ...failure, cause: diagnosis.rootCause, rootCause: diagnosis.explanation } : failure;
  });
  const contrasted = differences.map(
    (difference): Found => ({
      skill,
      cause: difference.order ? "wrong-order" : "missing-step",
      summary: describeDifference(difference),
      failures: difference.failures,
    }),
  );
  return [...contrasted, ...byMessage(skill, told)];
}

function* uncoveredGroups(tasks: readonly Task[], least: number): Generator<Found> {
  const strays = tasks.filter(({ environmental }) => environmental).map((task) => failureOf(task));
  for (const kind of clusterTasks(tasks.filter(({ environmental }) => !environmental))) {
    const failures = kind.filter(({ outcome }) => outcome === "failure").map((task) => failureOf(task));
    if (kind.length < least || failures.length === 0) strays.push(...failures);
    else {
      const summary = `No skill covers ${kind.length} tasks like "${brief(kind[0]!.task, 100)}".`;
      yield { skill: null, cause: "uncovered-task", summary, failures };
    }
  }
  yield* byMessage(null, strays);
}

/** Messages that differ only in numbers, paths and quoted values are one. */
function byMessage(skill: string | null, failures: readonly Failure[]): Found[] {
  const summaryOf = ({ cause, rootCause, message }: Failure): string =>
    (rootCause && skillKey(rootCause) !== cause ? brief(rootCause, 300) : message) || "No reason was recorded.";
  const groups = groupBy(failures, (failure) => failure.cause + summaryOf(failure).toLowerCase().replace(VALUES, ""));
  return [...groups.values()].map((same) => ({
    skill,
    cause: same[0]!.cause,
    summary: summaryOf(same[0]!),
    failures: same,
  }));
}
