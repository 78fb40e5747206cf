import { conflict, hasKind } from "../../base/errors.js";
import type { Store } from "../../base/store/store.js";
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
import { differenceOf } from "./difference.js";
import { endEditedProbations, onPresentText } from "./edits.js";
import { messages } from "./messages.js";
import { findProposals, type Proposal, updateProposal, wrongStatus } from "./proposals.js";
import { publishProbation } from "./publish-probation.js";
import { fitsLibrary, registerProposal, skillChanged } from "./register.js";
import { NO_SKILL } from "./serve-probation.js";
import { decideProposal, type Seen } from "./state.js";

/** Lets a candidate serve a random share of live runs beside its parent, or beside no skill. No skills folder changes. */
export function startProbation(
  workspace: Workspace,
  id: string,
  { share = workspace.settings.probationShare, seen }: Seen & { readonly share?: number } = {},
): Promise<Proposal> {
  return decideProposal(workspace, id, { seen }, async (stored, asSeen) => {
    const store = await workspace.store();
    const { proposal, guard } = await onPresentText(workspace, stored, asSeen);
    const { key, skill, kind, status } = proposal;
    if (status === "probation") return proposal;
    if (status !== "open") throw wrongStatus(proposal);
    if (kind === "instructions" || kind === "merge") throw conflict(messages.notForProbation({ proposal: id }));
    if (!(await fitsLibrary(workspace, proposal))) throw skillChanged(proposal);
    const duplicate = await duplicated({ ...(await differenceOf(store, proposal)), key }, workspace);
    if (duplicate) throw conflict(duplicate);

    const trial = { probation: { since: Date.now(), share }, live: null, reason: messages.onProbation({ share }) };
    const started = await withSkillLock(store, key, async (transaction) => {
      await guard(transaction);
      const running = await findProposals(transaction, { skill: key, status: "probation" });
      const other = running.find(({ parent }) => parent === proposal.parent);
      if (other && other.id !== id) throw conflict(messages.otherOnProbation({ skill, proposal: other.id }));
      return updateProposal(transaction, proposal, { ...trial, status: "probation", actor: workspace.actor });
    });
    if (started.status !== "probation") throw wrongStatus(started);
    withdrawAnnouncement(workspace.home, id);
    await publishProbation(workspace);
    return started;
  });
}

/** Promotes or rolls back each candidate on probation whose live runs have decided, and returns them all. */
export async function reviewProbations(workspace: Workspace, skills?: ReadonlySet<string>): Promise<Proposal[]> {
  await endEditedProbations(workspace);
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
  const live = testLiveRuns(runs, proposal.probation!.share, gateAlpha);
  const { verdict, reason } = live;
  const { actor } = workspace;
  const told = { skill: proposal.skill, proposal: proposal.id, reason };
  if (verdict === "reject") {
    workspace.notice(messages.probationLost(told));
    return updateProposal(store, proposal, { live, verdict, reason, actor, status: "rolled-back" });
  }
  // Until live runs decide, the gate's verdict stands.
  if (verdict === "undecided") {
    if (runs.length < probationRuns) return updateProposal(store, proposal, { live });
    const ended = messages.probationUndecided({ runs: probationRuns });
    return updateProposal(store, proposal, { live, reason: ended, actor, status: "open" });
  }
  // The person who started the probation has approved whatever would hold it back.
  const verified = await updateProposal(store, proposal, { live, verdict, reason });
  if (verified.status !== "probation") return verified;
  try {
    const promoted = await registerProposal(workspace, verified, reason);
    workspace.notice(messages.probationWon(told));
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
