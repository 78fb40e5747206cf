import { inScratch } from "../../base/scratch.js";
import type { SkillProfile } from "../../library/catalog.js";
import { skillFileOf } from "../../library/read-skill.js";
import { copySkillTo, type SkillFile } from "../../library/skill-files.js";
import { openRouter } from "../../load/router.js";
import type { RouteOptions, Router, Routing } from "../../load/routing.js";
import { findTasks } from "../../records/tasks.js";
import type { Workspace } from "../../workspace/workspace.js";
import { withSkillFrom } from "../trials/overlay.js";
import type { Candidate, Objection } from "./free-checks.js";
import { messages } from "./messages.js";

/** Any new text shifts every score a little, which tips requests that only just loaded their skill. */
const JITTER = 0.05;

const rankIn = (skills: Routing["skills"], key: string): number => skills.findIndex((skill) => skill.key === key);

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
      const reason = messages.breaksRouting({ count: misrouted.length, request: first.request, skill: first.skill });
      return { reason, tasks: misrouted.map(({ request }) => request) };
    }

    const missed: string[] = [];
    for (const request of manualOnly ? [] : madeFor) {
      const { candidates } = await router.route(request, BY_TEXT);
      if (rankIn(candidates.slice(0, k), key) < 0) missed.push(request);
    }
    if (missed.length <= (1 - minRecall) * madeFor.length) return undefined;
    const reason = messages.notRecalled({ missed: missed.length, count: madeFor.length, request: missed[0]! });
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
      const rank = rankIn(skills, skill);
      if (rank >= 0) routed.push({ request: task, skill, score: skills[rank]!.score, wasFirst: rank === 0 });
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
  const rival = skill === key ? -1 : rankIn(skills, key);
  if (rankIn(skills, skill) >= 0) return wasFirst && rival === 0;
  return rival >= 0 || (candidates[rankIn(candidates, skill)]?.score ?? 0) < score - JITTER;
}

/** Lends `work` the router that the library would have with these files as the skill `key`. */
export async function withRouterFor<Result>(
  workspace: Workspace,
  key: string,
  files: readonly SkillFile[],
  work: (router: Router, profile: SkillProfile) => Promise<Result>,
): Promise<Result> {
  const real = await workspace.catalog.current();
  return inScratch(async (scratch) => {
    const path = copySkillTo(scratch, key, [skillFileOf(files)!]);
    const snapshot = withSkillFrom(real, { key, path, purpose: "screen" }, workspace.settings.maxSkillBytes);
    const catalog = { current: async () => snapshot, invalidate: () => undefined, close: () => undefined };
    const router = openRouter(workspace, catalog);
    try {
      return await work(router, snapshot.get(key));
    } finally {
      await router.close();
    }
  });
}

/** Feedback remembers past requests one by one, and would hide what a change does to others like them. */
export const BY_TEXT: RouteOptions = { wait: true, feedback: false, rerank: false };
