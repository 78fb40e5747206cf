import type { SkillProfile, Snapshot } from "./catalog.js";

export interface Need {
  /** The skill that names the dependency. */
  readonly skill: string;
  readonly dependency: string;
}

export interface Closure {
  /** The given skills, each followed by what it needs, each once. */
  readonly skills: readonly SkillProfile[];
  /** Dependencies that name no skill, and so are tools. */
  readonly tools: readonly Need[];
  /** Manual-only skills that were needed: they load only when the user asks. */
  readonly withheld: readonly Need[];
}

/** Follows dependencies to any depth. Cycles are harmless. */
export function withDependencies(snapshot: Snapshot, wanted: readonly SkillProfile[]): Closure {
  const asked = new Set(wanted.map(({ key }) => key));
  const found = new Map<string, SkillProfile>();
  const tools: Need[] = [];
  const withheld: Need[] = [];
  const stack = wanted.toReversed();
  for (let profile = stack.pop(); profile; profile = stack.pop()) {
    if (found.has(profile.key)) continue;
    found.set(profile.key, profile);
    const needed: SkillProfile[] = [];
    for (const dependency of profile.dependencies) {
      const named = snapshot.find(dependency);
      // A stranger's skill must not ride along with the user's by taking the name of a tool or a missing skill.
      const other = named?.untrusted && !profile.untrusted ? undefined : named;
      if (!other) tools.push({ skill: profile.name, dependency });
      else if (other.manualOnly && !asked.has(other.key)) withheld.push({ skill: profile.name, dependency });
      else needed.push(other);
    }
    for (const other of needed.reverse()) stack.push(other);
  }
  return { skills: [...found.values()], tools, withheld };
}
