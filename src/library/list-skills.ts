import type { Diagnostic } from "../skill/skill.js";
import type { Catalog } from "./catalog.js";

export interface ListedSkill {
  readonly name: string;
  readonly description: string;
  /** The skill's folder. */
  readonly path: string;
  readonly triggers: readonly string[];
  readonly tools: readonly string[];
  readonly manualOnly: boolean;
  readonly resident: boolean;
  /** The estimated cost of its body. */
  readonly tokens: number;
}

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
