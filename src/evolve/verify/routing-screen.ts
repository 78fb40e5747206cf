import { counted, quoted } from "../../base/text.js";
import type { Router, Routing } from "../../load/routing.js";
import { findTasks } from "../../records/tasks.js";
import { skillKey } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { BY_TEXT, withRouterFor } from "./library-with.js";
import type { Candidate, Objection } from "./objection.js";

/** Any new text shifts every score a little, which tips requests that only just loaded their skill. */
const JITTER = 0.05;

const placeIn = (skills: Routing["skills"], key: string): number =>
  skills.findIndex(({ name }) => skillKey(name) === key);

/** Requests that routed rightly must still do so, and a new skill must be recalled by those that it was made for. */
export async function screenRouting(workspace: Workspace, candidate: Candidate): Promise<Objection | undefined> {
  const { key, before, after, tasks } = candidate;
  const { screenRequests, minRecall, k } = workspace.settings;
  const madeFor = before.length === 0 ? tasks.slice(0, screenRequests) : [];
  const guarded = (await rightlyRouted(workspace, key)).filter(({ request }) => !madeFor.includes(request));
  if (guarded.length === 0 && madeFor.length === 0) return undefined;

  return withRouterFor(workspace, key, after, async (router, { manualOnly }) => {
    const misrouted: RightlyRouted[] = [];
    for (const one of guarded) {
      const meantToLeave = manualOnly && one.skill === key;
      if (!meantToLeave && (await isMisrouted(router, one, key))) misrouted.push(one);
    }
    const [first] = misrouted;
    if (first) {
      const reason = `It breaks routing for ${counted(misrouted.length, "past request")}: ${quoted(first.request)} would no longer go to ${first.skill}.`;
      return { reason, tasks: misrouted.map(({ request }) => request) };
    }

    const missed: string[] = [];
    for (const request of manualOnly ? [] : madeFor) {
      const { candidates } = await router.route(request, BY_TEXT);
      if (placeIn(candidates.slice(0, k), key) < 0) missed.push(request);
    }
    if (missed.length <= (1 - minRecall) * madeFor.length) return undefined;
    const reason = `Routing would not recall it for ${missed.length} of the ${madeFor.length} requests that it was made for, such as ${quoted(missed[0]!)}. Add their words to its description or synonyms.`;
    return { reason, tasks: missed };
  });
}

interface RightlyRouted {
  readonly request: string;
  readonly skill: string;
  readonly score: number;
  readonly wasFirst: boolean;
}

/** Past successes that load, today, a skill which they were seen to use. The skill's own come first. */
async function rightlyRouted(workspace: Workspace, key: string): Promise<RightlyRouted[]> {
  const store = await workspace.store();
  const limit = workspace.settings.screenRequests;
  const successes = [
    ...(await findTasks(store, { skill: key, outcome: "success", limit: Math.ceil(limit / 4) })),
    ...(await findTasks(store, { outcome: "success", limit: limit * 5 })),
  ].filter(({ skills }) => skills.some(({ inferred }) => !inferred));
  const routed: RightlyRouted[] = [];
  for (const { task, skills: used } of [...new Map(successes.map((one) => [one.task, one])).values()].slice(0, limit)) {
    const { skills } = await workspace.router.route(task, BY_TEXT);
    for (const { skill } of used) {
      const place = placeIn(skills, skill);
      if (place >= 0) routed.push({ request: task, skill, score: skills[place]!.score, wasFirst: place === 0 });
    }
  }
  return routed;
}

async function isMisrouted(
  router: Router,
  { request, skill, score, wasFirst }: RightlyRouted,
  key: string,
): Promise<boolean> {
  const { skills, candidates } = await router.route(request, BY_TEXT);
  const rival = skill === key ? -1 : placeIn(skills, key);
  if (placeIn(skills, skill) >= 0) return wasFirst && rival === 0;
  return rival >= 0 || (candidates[placeIn(candidates, skill)]?.score ?? 0) < score - JITTER;
}
