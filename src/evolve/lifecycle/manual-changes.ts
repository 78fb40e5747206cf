import { existsSync, mkdirSync } from "node:fs";
import { isChinese } from "../../base/chinese.js";
import { conflict, RepertoireError } from "../../base/errors.js";
import { setPinned } from "../../library/provenance.js";
import { sharesLibrary } from "../../library/team/membership.js";
import { writeFolder } from "../../library/write-folder.js";
import { type NewSkill, renderNewSkill } from "../../skill/render-new-skill.js";
import { skillKey } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { folderForNewSkill } from "../register/open-proposal.js";

/** What is left out is written as a placeholder for the author to replace. */
export type SkillDraft = Pick<NewSkill, "name"> & Partial<NewSkill>;

export interface CreatedSkill {
  readonly name: string;
  /** The skill's folder. */
  readonly path: string;
}

const PLACEHOLDERS = {
  en: {
    description: "TODO - describe the task and when to use this skill.",
    steps: ["TODO - the first step.", "TODO - the next step."],
  },
  zh: { description: "TODO - 此技能处理的任务和使用场景。", steps: ["TODO - 第一步。", "TODO - 下一步。"] },
};

/** Starts a skill of the user's own in the first skills folder. It never writes over anything. */
export async function createSkill(workspace: Workspace, draft: SkillDraft): Promise<CreatedSkill> {
  if (sharesLibrary(workspace)) {
    throw new RepertoireError(
      "invalid",
      "The library is the database's. Start the skill with --skills DIR, then run `repertoire team push DIR`.",
    );
  }
  const name = skillKey(draft.name);
  const placeholders = PLACEHOLDERS[isChinese(draft.description || name) ? "zh" : "en"];
  const description = draft.description || placeholders.description;
  const text = renderNewSkill({ ...draft, description, steps: draft.steps?.length ? draft.steps : placeholders.steps });

  const [given] = workspace.settings.skills;
  if (given) mkdirSync(given, { recursive: true });
  workspace.catalog.invalidate();
  const path = await folderForNewSkill(workspace, name);
  const taken = (await workspace.catalog.current()).find(name)?.path ?? (existsSync(path) ? path : undefined);
  if (taken)
    throw conflict(`"${name}" already exists at ${taken}. Edit it, or choose another name.`, {
      skill: name,
      path: taken,
    });
  writeFolder(workspace.home, path, [], [{ path: "SKILL.md", content: Buffer.from(text), executable: false }]);
  workspace.catalog.invalidate();
  return { name, path };
}

export async function pinSkill(
  workspace: Workspace,
  skill: string,
  pinned: boolean,
): Promise<{ skill: string; pinned: boolean }> {
  const { key, name } = (await workspace.catalog.current()).get(skill);
  await setPinned(await workspace.store(), key, pinned);
  return { skill: name, pinned };
}
