import { conflict, hasKind } from "../../base/errors.js";
import type { Store } from "../../base/store/store.js";
import { percent } from "../../base/text.js";
import { withSkillLock } from "../../library/change-log.js";
import { isOfProject, isSeenFrom } from "../../library/names.js";
import { drawVersion } from "../../library/serving.js";
import { readVersion } from "../../library/versions.js";
import { withdrawAnnouncement } from "../../records/announcements.js";
import { knownOutcomes } from "../../records/statistics.js";
import { judgedTasksSince } from "../../records/tasks.js";
import { keyName } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { type LiveRun, testLiveRuns } from "../gate/live-test.js";
import { duplicated } from "../verify/duplicates.js";
import { BY_TEXT, withRouterFor } from "../verify/routing-screen.js";
import { carryOver } from "./carry-over.js";
import { differenceOf } from "./difference.js";
import { findProposals, getProposal, type Proposal, updateProposal, wrongStatus } from "./proposals.js";
import { publishProbation } from "./publish-probation.js";
import { fitsLibrary, registerProposal, skillChanged } from "./register.js";
import { NO_SKILL } from "./serve-probation.js";

/** Lets a candidate serve a random share of live runs beside its parent, or beside no skill. No skills folder changes. */
export async function startProbation(workspace: Workspace, id: string, share?: number): Promise<Proposal> {
  const store = await workspace.store();
  const proposal = await carryOver(workspace, await getProposal(store, id));
  if (proposal.status === "probation") return proposal;
  if (proposal.status !== "open") throw wrongStatus(proposal);
  if (proposal.kind === "instructions" || proposal.kind === "merge") {
    throw conflict("Only a patch or a new skill can go on probation. Approve it.", { proposal: id });
  }
  if (!(await fitsLibrary(workspace, proposal))) throw skillChanged(proposal);
  const duplicate = await duplicated({ ...(await differenceOf(store, proposal)), key: proposal.key }, workspace);
  if (duplicate) throw conflict(duplicate, { proposal: id });

  const probation = { since: Date.now(), share: share ?? workspace.settings.probationShare };
  const reason = `On probation: it serves ${percent(probation.share)} of live runs.`;
  const started = await withSkillLock(store, proposal.key, async (transaction) => {
    const running = await findProposals(transaction, { skill: proposal.key, status: "probation" });
    const other = running.find(({ parent }) => parent === proposal.parent);
    if (other && other.id !== id) {
      throw conflict(`${proposal.skill} already has proposal ${other.id} on probation.`, { proposal: other.id });
    }
    return updateProposal(transaction, proposal, { status: "probation", probation, reason, actor: workspace.actor });
  });
  withdrawAnnouncement(workspace.home, id);
  await publishProbation(workspace);
  return started;
}

/** Promotes or rolls back each candidate on probation whose live runs have decided, and returns them all. */
export async function reviewProbations(workspace: Workspace, skills?: ReadonlySet<string>): Promise<Proposal[]> {
  const reviewed: Proposal[] = [];
  for (const proposal of await findProposals(await workspace.store(), { status: "probation" })) {
    const { key, parent } = proposal;
    // A record that names a new skill cannot have its key, which only the library gives.
    const wasUsed = !skills || skills.has(key) || (!parent && skills.has(keyName(key)));
    if (!wasUsed || !isSeenFrom(workspace, key) || !(await fitsLibrary(workspace, proposal))) continue;
    reviewed.push(await review({ ...workspace, actor: "probation" }, proposal));
  }
  await publishProbation(workspace);
  return reviewed;
}

async function review(workspace: Workspace, proposal: Proposal): Promise<Proposal> {
  const store = await workspace.store();
  const { probationRuns, gateAlpha } = workspace.settings;
  const all = await (proposal.parent ? liveRuns(store, proposal) : sessionsOfItsKind(workspace, proposal));
  const runs = all.slice(0, probationRuns);
  if (runs.length === 0) return proposal;
  const gate = testLiveRuns(runs, proposal.probation!.share, gateAlpha);
  const { verdict, reason } = gate;
  const evidence = { gate, verdict, evidenceKind: "live" } as const;
  const { actor } = workspace;
  if (verdict === "reject") {
    workspace.notice(`${proposal.skill}: proposal ${proposal.id} was rolled back. ${reason}`);
    return updateProposal(store, proposal, { ...evidence, reason, actor, status: "rolled-back" });
  }
  if (verdict === "undecided") {
    if (runs.length < probationRuns) return updateProposal(store, proposal, { ...evidence, reason });
    const ended = `Probation ended after ${probationRuns} live runs with no clear difference. It waits for review.`;
    return updateProposal(store, proposal, { ...evidence, reason: ended, actor, status: "open" });
  }
  // The person who started the probation has approved whatever would hold it back.
  const verified = await updateProposal(store, proposal, { ...evidence, reason });
  if (verified.status !== "probation") return verified;
  try {
    const promoted = await registerProposal(workspace, verified, reason);
    workspace.notice(`${proposal.skill}: proposal ${proposal.id} was promoted. ${reason}`);
    return promoted;
  } catch (error) {
    if (!hasKind(error, "conflict")) throw error;
    return verified;
  }
}

/** One run for each draw, oldest first: a session is drawn once, so only its first known outcome counts. */
async function liveRuns(store: Store, { key, parent, candidate, probation }: Proposal): Promise<LiveRun[]> {
  const outcomes = await knownOutcomes(store, key, probation!.since);
  const split = { parent: parent!, candidate, share: probation!.share };
  const sessions = new Set<string>();
  return outcomes.flatMap(({ success, session, version }) => {
    const served = version ?? (session && drawVersion(split, session));
    if ((served !== parent && served !== candidate) || (session && sessions.has(session))) return [];
    if (session) sessions.add(session);
    return [{ onCandidate: served === candidate, success }];
  });
}

/**
 * For a new skill, each session's first known outcome of a task that routes to it. The task's text alone decides:
 * counting by use would pick other tasks from the sessions that had the skill than from those that did not.
 */
async function sessionsOfItsKind(workspace: Workspace, { key, candidate, probation }: Proposal): Promise<LiveRun[]> {
  const store = await workspace.store();
  const tasks = await judgedTasksSince(store, probation!.since);
  const split = { parent: NO_SKILL, candidate, share: probation!.share };
  return withRouterFor(workspace, key, await readVersion(store, candidate), async (router) => {
    const runs = new Map<string, LiveRun>();
    for (const { task, session, outcome, project } of tasks) {
      if (!session || runs.has(session)) continue;
      if (keyName(key) !== key && !isOfProject(workspace, project)) continue;
      const request = task.slice(0, workspace.settings.maxRequestCharacters);
      const { skills } = await router.route(request, { ...BY_TEXT, channel: "keywords" });
      if (!skills.some((skill) => skill.key === key)) continue;
      runs.set(session, { onCandidate: drawVersion(split, session) === candidate, success: outcome === "success" });
    }
    return [...runs.values()];
  });
}
