import { z } from "zod";
import { invalid } from "../../base/errors.js";
import { importTranscripts } from "../../records/import/import-transcripts.js";
import { recentRequests } from "../../records/requests.js";
import { HOST_SOURCES } from "../../records/sessions.js";
import type { Task } from "../../records/task.js";
import { findTasks } from "../../records/tasks.js";
import { skillKey } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { filesOfNewSkill, line, writtenSkill } from "../generate/new-skill.js";
import { reasonsForReview } from "../register/approval.js";
import { openProposal } from "../register/open-proposal.js";
import { type Proposal, type Quote, updateProposal } from "../register/proposals.js";
import { registerProposal } from "../register/register.js";
import { messages } from "./messages.js";
import { locateQuotes } from "./propose-change.js";
import { rootForAllProjects, rootForWork } from "./skill-place.js";

const saving = writtenSkill.extend({ request: line(2_000), allProjects: z.boolean().optional() });

const RECENT_MS = 60 * 60_000;
const RECENT_REQUESTS = 50;
/** "Use the deploy skill" does not ask for one to be saved. */
const ASKS_FOR_A_SKILL =
  /\b(?:as|into|make(?: this| that| it| me)?|create|write) an? (?:[\w-]+ ){0,2}skill\b|[存做变變记記写寫淀澱理][成为為].{0,8}(?:技能|skill)/i;

/**
 * Takes a skill that the agent wrote from its conversation, through the free checks. It is registered at once if it is
 * only text, and the records show that the user has just asked for it: a page that the agent read could ask too.
 */
export async function saveSkill(workspace: Workspace, given: unknown): Promise<Proposal> {
  const parsed = saving.safeParse(given);
  if (!parsed.success) throw invalid(messages.cannotSave({ reason: `\n${z.prettifyError(parsed.error)}` }));
  const { request, allProjects, ...skill } = parsed.data;
  const files = filesOfNewSkill(skill);
  const { tasks, prompts } = await recentTurns(workspace);
  const quotes = locateQuotes([request], prompts).slice(0, 1);
  const root = await (allProjects ? rootForAllProjects(workspace) : rootForWork(workspace, tasks));
  const summary = messages.fromConversation({ description: skill.description });
  const draft = { skill: skillKey(skill.name), root, parent: null, files, summary, origin: "conversation", quotes };
  const { proposal } = await openProposal(workspace, draft);
  if (proposal.status !== "open") return proposal;

  const reasons = await reasonsForReview(workspace, proposal);
  if (quotes.length === 0 || !ASKS_FOR_A_SKILL.test(request)) reasons.push(messages.notAsked());
  if (reasons.length === 0) {
    const saved = await registerProposal(workspace, proposal, messages.saved());
    return { ...saved, folder: (await workspace.catalog.current()).withKey(saved.key)?.path ?? saved.folder };
  }
  const reason = messages.waitsForUser({ reasons, proposal: proposal.id });
  return updateProposal(await workspace.store(), proposal, { reason });
}

/** What the user typed lately, as hooks and transcripts tell it. An agent can put any words into a search. */
async function recentTurns(workspace: Workspace): Promise<{ tasks: Task[]; prompts: Quote[] }> {
  await importTranscripts(workspace);
  const [store, since] = [await workspace.store(), Date.now() - RECENT_MS];
  const isTyped = ({ source, at }: { source: string; at: number }): boolean =>
    at >= since && HOST_SOURCES.includes(source);
  const tasks = (await findTasks(store, { since, limit: RECENT_REQUESTS })).filter(isTyped);
  const requests = (await recentRequests(store, RECENT_REQUESTS)).filter(isTyped);
  const prompts = [
    ...tasks.map(({ id, task }) => ({ task: id, text: task })),
    ...requests.map(({ id, request }) => ({ task: id, text: request })),
  ];
  return { tasks, prompts };
}
