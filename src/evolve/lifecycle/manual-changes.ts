import { existsSync, mkdirSync } from "node:fs";
import { isChinese } from "../../base/chinese.js";
import { conflict, invalid } from "../../base/errors.js";
import { withSkillLock } from "../../library/change-log.js";
import { finishChanges } from "../../library/changes.js";
import { storedKey } from "../../library/names.js";
import { setPinned } from "../../library/provenance.js";
import { sharesLibrary } from "../../library/team/membership.js";
import { writeFolder } from "../../library/write-folder.js";
import { type NewSkill, renderNewSkill } from "../../skill/render-new-skill.js";
import { skillKey } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { folderForNewSkill } from "../register/open-proposal.js";
import { decideSkill, type Seen } from "../register/state.js";
import { messages } from "./messages.js";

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
    throw invalid(messages.libraryInDatabase());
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
  if (taken) throw conflict(messages.exists({ skill: name, path: taken }));
  writeFolder(workspace.home, path, [], [{ path: "SKILL.md", content: Buffer.from(text), executable: false }]);
  workspace.catalog.invalidate();
  return { name, path };
}

export async function pinSkill(
  workspace: Workspace,
  skill: string,
  pinned: boolean,
  { seen }: Seen = {},
): Promise<{ skill: string; pinned: boolean }> {
  await finishChanges(workspace);
  const key = await storedKey(workspace, skill);
  return decideSkill(workspace, { key, seen }, async (guard) => {
    const { name } = (await workspace.catalog.current()).get(skill);
    await withSkillLock(await workspace.store(), key, async (transaction) => {
      await guard(transaction);
      await setPinned(transaction, key, pinned, workspace.actor);
    });
    return { skill: name, pinned };
  });
}
