import type { Diagnostic } from "../skill/skill.js";
import type { Catalog, SkillProfile } from "./catalog.js";

export type ListedSkill = Pick<
  SkillProfile,
  "name" | "description" | "path" | "triggers" | "tools" | "manualOnly" | "resident" | "tokens"
>;

export interface Listing {
  readonly skills: readonly ListedSkill[];
  readonly diagnostics: readonly Diagnostic[];
}

export async function listSkills({ catalog }: { readonly catalog: Catalog }): Promise<Listing> {
  const snapshot = await catalog.current();
  const skills = snapshot.all().map(({ name, description, path, triggers, tools, manualOnly, resident, tokens }) => ({
    name,
    description,
    path,
    triggers,
    tools,
    manualOnly,
    resident,
    tokens,
  }));
  return { skills, diagnostics: snapshot.diagnostics };
}
