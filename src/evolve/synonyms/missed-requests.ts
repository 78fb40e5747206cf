import type { SkillProfile } from "../../library/catalog.js";
import { followUpOf } from "../../load/intent/follow-up.js";
import { separatePasted } from "../../load/intent/pasted.js";
import { findMarks } from "../../records/marks.js";
import { findTasks } from "../../records/tasks.js";
import type { Workspace } from "../../workspace/workspace.js";

export interface Misses {
  readonly profile: SkillProfile;
  /** Requests that the skill served, or that a person gave it, and that its own text does not find. Newest first. */
  readonly missed: readonly string[];
  /** Requests of other skills, which a synonym of this one must not match. */
  readonly others: readonly string[];
}

const TASKS_READ = 2_000;
const REQUESTS_ROUTED = 300;
const LONGEST_REQUEST = 300;

/** `only` is a skill's key. */
export async function findMisses(workspace: Workspace, only?: string): Promise<Misses[]> {
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  const marked = (await findMarks(store)).map(({ query, expected }) => ({ text: query, names: expected }));
  const served = (await findTasks(store, { limit: TASKS_READ }))
    .filter(({ outcome }) => outcome !== "failure")
    .map(({ task, skills }) => ({
      text: task,
      names: skills.filter((use) => !use.inferred).map(({ skill }) => skill),
    }));

  const needs = new Map<string, SkillProfile[]>();
  for (const { text, names } of [...marked, ...served]) {
    const { words } = separatePasted(text);
    const profiles = names.flatMap((name) => snapshot.find(name) ?? []);
    if (!words || words.length > LONGEST_REQUEST || followUpOf(words) || needs.has(words)) continue;
    if (profiles.length > 0) needs.set(words, profiles);
  }

  const isExamined = ({ key, manualOnly, resident }: SkillProfile): boolean =>
    !manualOnly && !resident && (only === undefined || key === only);
  const asked = [...needs].filter(([, profiles]) => profiles.some(isExamined)).slice(0, REQUESTS_ROUTED);
  const missed = new Map<SkillProfile, string[]>();
  for (const [done, [request, profiles]] of asked.entries()) {
    workspace.progress({ activity: "Routing past requests", done: done + 1, total: asked.length });
    const { skills, dependencies } = await workspace.router.route(request, { feedback: false, rerank: false });
    const found = new Set([...skills, ...dependencies].map(({ name }) => name));
    for (const profile of profiles.filter((each) => isExamined(each) && !found.has(each.name))) {
      missed.set(profile, [...(missed.get(profile) ?? []), request]);
    }
  }
  return [...missed]
    .sort(([, one], [, other]) => other.length - one.length)
    .map(([profile, requests]) => ({
      profile,
      missed: requests,
      others: [...needs].filter(([, profiles]) => !profiles.includes(profile)).map(([request]) => request),
    }));
}
