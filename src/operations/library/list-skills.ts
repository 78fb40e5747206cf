import type { Diagnostic } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";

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

export async function listSkills(workspace: Workspace): Promise<Listing> {
  const snapshot = await workspace.catalog.current();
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
