import { z } from "zod";
import { conflict } from "../../../base/errors.js";
import { contentHash } from "../../../base/hash.js";
import { forModel } from "../../../base/messages/catalogue.js";
import { brief } from "../../../base/text.js";
import { recordKey } from "../../../library/names.js";
import { askFor } from "../../../models/ask.js";
import type { Task } from "../../../records/task.js";
import { findTasks } from "../../../records/tasks.js";
import { renderNewSkill } from "../../../skill/render-new-skill.js";
import { skillKey } from "../../../skill/skill.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { failureOf } from "../../observe/experience.js";
import { type Diagnosis, findDiagnoses, NO_SKILL, saveDiagnosis } from "../../reflect/diagnoses.js";
import { clusterTasks } from "../../reflect/uncovered.js";
import { type Draft, draftOf, MOST_RELATED } from "../draft.js";
import { messages } from "../messages.js";
import { filesOfNewSkill, line, writtenSkill } from "../new-skill.js";
import type { ModelSession, RewriteRequest } from "../proposer.js";
import { readTarget } from "../target.js";
import { newSkillPrompt, objectionPart } from "./prompts.js";

const SHOWN = { tasks: 6, skills: 5 };

const answer = z.object({
  covers: z.string().nullish().describe("The name of an existing skill that does the job."),
  synonyms: z.array(line(80)).max(20).nullish(),
  skill: writtenSkill.omit({ scripts: true }).nullish(),
});

type Remedy = z.output<typeof answer>;

/** Drafts for the kinds of task that recur and fail with no skill: a new one, or synonyms for one that was passed over. */
export async function draftsForUncovered(session: ModelSession, uncovered: readonly Task[]): Promise<Draft[]> {
  const { workspace } = session;
  const store = await workspace.store();
  const diagnoses = await findDiagnoses<Remedy>(store, NO_SKILL);
  const drafts: Draft[] = [];
  for (const kind of clusterTasks(uncovered.filter(({ environmental }) => !environmental))) {
    if (!needsSkill(workspace, kind) || (await isCoveredNow(workspace, kind))) continue;
    const ids = new Set(kind.map(({ id }) => id));
    let diagnosis = diagnoses.findLast(({ tasks }) => tasks.some((id) => ids.has(id)));
    if (!diagnosis && session.mayAsk()) {
      const shown = await findTasks(store, { ids: samplesOf(kind).map(({ id }) => id) });
      diagnosis = {
        rootCause: "uncovered-task",
        explanation: "",
        tasks: shown.map(({ id }) => id),
        remedy: await write(session, shown),
      };
      await saveDiagnosis(store, NO_SKILL, diagnosis);
    }
    const draft = diagnosis && (await draftFrom(workspace, diagnosis, kind));
    if (draft) drafts.push(draft);
  }
  return drafts;
}

function needsSkill({ settings }: Workspace, kind: readonly Task[]): boolean {
  const ended = (how: string): number => kind.filter(({ outcome }) => outcome === how).length;
  const [failures, successes] = [ended("failure"), ended("success")];
  const hasRoomToGain = successes * (1 + settings.minLift) <= successes + failures;
  return kind.length >= settings.newSkillTasks && failures >= settings.minFailures && hasRoomToGain;
}

/** A skill may have come since the tasks were recorded. */
async function isCoveredNow({ router }: Workspace, kind: readonly Task[]): Promise<boolean> {
  const sample = kind.slice(0, SHOWN.tasks);
  let routed = 0;
  for (const { task } of sample) routed += Math.min(1, (await router.route(task)).skills.length);
  return 2 * routed >= sample.length;
}

/** Failures first, and a success or two to learn the method from. The rest stay unseen, for the gate. */
function samplesOf(kind: readonly Task[]): Task[] {
  const successes = kind.filter(({ outcome }) => outcome === "success").slice(0, 2);
  return [
    ...kind.filter(({ outcome }) => outcome === "failure").slice(0, SHOWN.tasks - successes.length),
    ...successes,
  ];
}

async function write(
  { workspace, ask, signal }: ModelSession,
  tasks: readonly Task[],
  objection = "",
): Promise<Remedy | undefined> {
  const snapshot = await workspace.catalog.current();
  const { candidates } = await workspace.router.route(tasks.map(({ task }) => brief(task, 300)).join(" "));
  const neighbours = candidates
    .slice(0, SHOWN.skills)
    .map(({ name }) => ({ name, description: snapshot.get(name).description }));
  const check = ({ covers, skill }: Remedy): void => {
    if (covers) snapshot.get(covers);
    else if (skill && snapshot.find(skill.name)) throw conflict(forModel(`A skill named ${skill.name} exists.`));
    else if (skill) renderNewSkill(skill);
  };
  const given = await askFor(ask, {
    prompt: `${newSkillPrompt(tasks, neighbours)}\n\n${objection}`.trim(),
    schema: answer,
    check,
    signal,
  });
  if (given.fault === undefined) return given.value;
  workspace.notice(messages.skillUnusable({ reason: given.fault }));
  return undefined;
}

async function draftFrom(
  workspace: Workspace,
  { remedy, tasks }: Pick<Diagnosis<Remedy>, "remedy" | "tasks">,
  kind: readonly Task[],
): Promise<Draft | undefined> {
  const snapshot = await workspace.catalog.current();
  const { covers, synonyms, skill } = remedy ?? {};
  const summary = messages.uncovered({ count: kind.length, task: brief(kind[0]!.task, 100) });
  const target = covers && (await readTarget(workspace, recordKey(snapshot, covers)));
  if (target && synonyms) {
    const repair = {
      summary,
      origin: "model",
      rootCause: "uncovered-task",
      idea: `synonyms ${contentHash(synonyms.join())}`,
      patches: [{ kind: "add-synonyms", synonyms }],
      failures: kind.filter(({ id }) => tasks.includes(id)).map((task) => failureOf(task)),
    } as const;
    return draftOf(workspace, target, repair);
  }
  if (covers || !skill || snapshot.find(skill.name)) return undefined;
  const key = skillKey(skill.name);
  return {
    skill: key,
    parent: null,
    patches: [],
    rootCause: "uncovered-task",
    origin: "model",
    idea: `${key} new`,
    files: filesOfNewSkill(skill),
    summary: messages.newSkill({ why: summary }),
    evidence: tasks,
    related: kind.flatMap(({ id }) => (tasks.includes(id) ? [] : id)).slice(0, MOST_RELATED),
  };
}

/** Another try at a new skill that was turned back. One that was a duplicate comes back as a revision. */
export async function rewriteNewSkill(
  session: ModelSession,
  draft: Draft,
  objection: RewriteRequest,
): Promise<Draft | undefined> {
  const { workspace } = session;
  const tasks = await findTasks(await workspace.store(), { ids: draft.evidence });
  if (tasks.length === 0) return undefined;
  const remedy = await write(session, tasks, objectionPart(draft.files[0]!.content.toString(), objection));
  return draftFrom(workspace, { remedy, tasks: draft.evidence }, tasks);
}
