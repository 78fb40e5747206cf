import { groupBy } from "../../base/collections.js";
import { notFound } from "../../base/errors.js";
import { contentHash } from "../../base/hash.js";
import type { Text } from "../../base/messages/message.js";
import { brief } from "../../base/text.js";
import { failureText, type ShownTask, shownTask } from "../../records/inferred-failures.js";
import { findTasks } from "../../records/tasks.js";
import { skillKey } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { type Experience, type Failure, type Observations, observe, type TaskScope } from "../observe/experience.js";
import type { RootCause } from "./cause.js";
import { contrast, describeDifference } from "./contrast.js";
import { findDiagnoses } from "./diagnoses.js";
import { messages } from "./messages.js";
import { signatureOf } from "./signature.js";
import { clusterTasks } from "./uncovered.js";

const EXAMPLES = 3;
const ID_LENGTH = 10;

export interface FailureGroup {
  /** It stays the same while more failures join the group. */
  readonly id: string;
  /** The first of `skills`; null for tasks that no skill served. */
  readonly skill: string | null;
  /** The keys of the skills that have just these failures for this cause. */
  readonly skills: readonly string[];
  readonly cause: RootCause;
  readonly summary: Text;
  readonly count: number;
  readonly lastAt: number;
  /** Newest first: the latest few, or the page that was asked for. */
  readonly examples: readonly ShownTask[];
}

export interface FailureGroups {
  /** The largest first. */
  readonly groups: readonly FailureGroup[];
  /** The groups on all pages. */
  readonly total: number;
  /** The failed tasks in all of them, and by cause. One that is in the groups of two skills counts once. */
  readonly failures: number;
  readonly causes: Partial<Record<RootCause, number>>;
}

export interface FailurePage {
  /** A group's id. The page is then one of its tasks, and otherwise one of the groups. */
  readonly group?: string;
  readonly offset?: number;
}

interface Found extends Pick<FailureGroup, "skill" | "cause" | "summary"> {
  /** What its failures have in common. */
  readonly signature: string;
  readonly failures: readonly Failure[];
}

const idOf = ({ skill, cause, signature }: Found): string =>
  contentHash(`${skill} ${cause} ${signature}`).slice(0, ID_LENGTH);

const countOf = (groups: readonly Found[]): number =>
  new Set(groups.flatMap(({ failures }) => failures.map(({ id }) => id))).size;

/** Groups failures by cause. It asks no model, but uses what one has said before. */
export async function groupFailures(
  workspace: Workspace,
  scope: TaskScope,
  limit: number,
  { group, offset = 0 }: FailurePage = {},
): Promise<FailureGroups> {
  const all = await findGroups(workspace, scope);
  // Tasks that used two skills give each the same group.
  const alike = groupBy(all, ({ cause, signature, failures }) =>
    [cause, signature, ...failures.map(({ id }) => id)].join(),
  );
  const merged = [...alike.values()].filter((same) => group === undefined || same.some((one) => idOf(one) === group));
  if (group !== undefined && merged.length === 0) throw notFound(messages.noGroup({ group }));

  const store = await workspace.store();
  const groups: FailureGroup[] = [];
  for (const same of group === undefined ? merged.slice(offset, offset + limit) : merged) {
    const { skill, cause, summary, failures } = same[0]!;
    const latest = failures.toReversed().sort((one, other) => other.at - one.at);
    const shown = group === undefined ? latest.slice(0, EXAMPLES) : latest.slice(offset, offset + limit);
    const examples = (await findTasks(store, { ids: shown.map(({ id }) => id) })).map(shownTask);
    const skills = same.flatMap((one) => one.skill ?? []);
    groups.push({
      id: idOf(same[0]!),
      skill,
      skills,
      cause,
      summary,
      count: latest.length,
      lastAt: latest[0]!.at,
      examples,
    });
  }
  const counted = merged.map(([first]) => first!);
  const causes = [...groupBy(counted, ({ cause }) => cause)].map(([cause, own]) => [cause, countOf(own)]);
  return { groups, total: merged.length, failures: countOf(counted), causes: Object.fromEntries(causes) };
}

/** Each skill's own groups, the largest first. */
async function findGroups(workspace: Workspace, scope: TaskScope): Promise<Found[]> {
  const observations = await observe(workspace, scope);
  const found = [uncoveredGroups(observations, workspace.settings.newSkillTasks)];
  for (const [skill, experience] of observations.bySkill) {
    if (experience.failures.length > 0) found.push(await skillGroups(workspace, skill, experience));
  }
  return found.flat().sort((one, other) => other.failures.length - one.failures.length);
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
  const contrasted = differences.map((difference): Found => {
    const { order, missing, failures } = difference;
    const [cause, signature] = [order ? "wrong-order" : "missing-step", JSON.stringify(order ?? missing)] as const;
    return { skill, cause, signature, summary: describeDifference(difference), failures };
  });
  return [...contrasted, ...byMessage(skill, told)];
}

function uncoveredGroups({ unserved, uncovered = [] }: Observations, least: number): Found[] {
  if (unserved.length === 0) return [];
  const kinds = clusterTasks(uncovered.filter(({ environmental }) => !environmental));
  const kindOf = new Map(
    kinds.flatMap((kind) => (kind.length < least ? [] : kind.map(({ id }) => [id, kind] as const))),
  );
  return [...groupBy(unserved, ({ id }) => kindOf.get(id))].flatMap(([kind, failures]): Found[] => {
    if (!kind) return byMessage(null, failures);
    const summary = messages.uncovered({ count: kind.length, task: brief(kind[0]!.task, 100) });
    return [{ skill: null, cause: "uncovered-task", signature: failures[0]!.id, summary, failures }];
  });
}

function byMessage(skill: string | null, failures: readonly Failure[]): Found[] {
  const reasonOf = ({ cause, rootCause, message }: Failure): string =>
    rootCause && skillKey(rootCause) !== cause ? brief(rootCause, 300) : message;
  const groups = groupBy(failures, (failure) => `${failure.cause} ${signatureOf(reasonOf(failure))}`);
  return [...groups].map(([signature, same]) => {
    const summary = failureText(reasonOf(same[0]!)) || messages.noReason();
    return { skill, cause: same[0]!.cause, signature, summary, failures: same };
  });
}
