import type { Environment } from "../base/settings/environment.js";
import { outlineSkill } from "../skill/outline.js";
import type { SkillFields, Step } from "../skill/skill.js";
import type { Catalog } from "./catalog.js";
import { withDependencies } from "./dependencies.js";
import { readSkill } from "./read-skill.js";
import { listSkillFiles } from "./skill-files.js";

export interface SkillDetails extends SkillFields {
  /** The skill's folder. */
  readonly path: string;
  /** The estimated cost of its body. */
  readonly tokens: number;
  /** The skills that come along, recursively. */
  readonly brings: readonly string[];
  readonly sections: readonly string[];
  readonly steps: readonly Omit<Step, "start" | "end" | "numeral">[];
  readonly files: readonly string[];
  readonly body: string;
}

/** A skill as it was parsed. This does not count as a use of it. */
export async function showSkill(
  { catalog, settings }: Environment & { readonly catalog: Catalog },
  name: string,
): Promise<SkillDetails> {
  const snapshot = await catalog.current();
  const profile = snapshot.get(name);
  const { fields, body } = readSkill(profile);
  const files = listSkillFiles(profile.path, settings);
  const needs = withDependencies(snapshot, [profile]);
  const tools = [...fields.tools, ...needs.tools.map(({ dependency }) => dependency)];
  const { sections, steps } = outlineSkill(body, tools, files);
  return {
    ...fields,
    name: profile.name,
    manualOnly: profile.manualOnly,
    resident: profile.resident,
    path: profile.path,
    tokens: profile.tokens,
    brings: needs.skills.slice(1).map((other) => other.name),
    sections: sections.map(({ title }) => title),
    steps: steps.map(({ start, end, numeral, ...step }) => step),
    files,
    body,
  };
}
