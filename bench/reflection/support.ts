import type { Draft } from "../../src/evolve/generate/draft.js";
import { recordTasks } from "../../src/evolve/observe/record-tasks.js";
import { open } from "../../src/operations/open.js";
import type { Workspace } from "../../src/workspace/workspace.js";
import { type SkillText, temporaryFolder, writeLibrary } from "../support/data.js";

/** A fresh library that has recorded these tasks, and reflects with no model. */
export async function libraryWith(skills: readonly SkillText[], records: readonly object[]): Promise<Workspace> {
  const workspace = open({ skills: [writeLibrary(skills)], home: temporaryFolder(), variables: {} });
  await recordTasks(
    workspace,
    records.map((value, index) => ({ value, where: `Record ${index + 1}` })),
  );
  return workspace;
}

export const skillText = (id: string, body: string): SkillText => ({
  id,
  skill_md: `---\nname: ${id}\ndescription: A skill.\n---\n${body}`,
});

export const workflowOf = (actions: readonly string[]): string =>
  `## Workflow\n\n${actions.map((action, index) => `${index + 1}. Call ${action}.`).join("\n")}\n`;

export const textOf = ({ files }: Draft): string => files.find(({ path }) => path === "SKILL.md")!.content.toString();

const ASIDES = ["list_directory", "think", "search_web", "ask_user", "update_todos"];

/** What a real agent adds: each of a few harmless actions, now and then, anywhere. */
export function withAsides(actions: readonly string[], random: () => number, chance = 0.15): string[] {
  const noisy = [...actions];
  for (const aside of ASIDES) if (random() < chance) noisy.splice(Math.floor(random() * (noisy.length + 1)), 0, aside);
  return noisy;
}
