import { statSync } from "node:fs";
import { basename } from "node:path";
import { isChineseProse } from "../../base/chinese.js";
import { textOf as reasonOf } from "../../base/errors.js";
import type { SkillProfile } from "../../library/catalog.js";
import { parseFiles, skillFileOf } from "../../library/read-skill.js";
import { readSkillFiles, type SkillFile } from "../../library/skill-files.js";
import { hasVersion, readVersion, versionOf } from "../../library/versions.js";
import { parseSkill } from "../../skill/parse-skill.js";
import { patchOutline } from "../../skill/patch/patch-outline.js";
import type { Outline, Step } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Failure } from "../observe/experience.js";
import { messages } from "./messages.js";

/** The skill that is to be patched, as it now stands. */
export interface PatchTarget {
  readonly key: string;
  readonly version: string;
  readonly files: readonly SkillFile[];
  /** All of SKILL.md. */
  readonly text: string;
  readonly body: string;
  readonly outline: Outline;
  readonly chinese: boolean;
  /** Whether this very text served in a task, as far as is known. */
  served(failure: Failure): boolean;
}

/** Undefined if the library lacks the skill or, with a notice, if it cannot be read. */
export async function readTarget(workspace: Workspace, skill: string): Promise<PatchTarget | undefined> {
  const profile = (await workspace.catalog.current()).withKey(skill);
  try {
    return profile && (await targetOf(workspace, profile));
  } catch (error) {
    workspace.notice(messages.notReflected({ skill: profile?.name, reason: reasonOf(error) }));
    return undefined;
  }
}

async function targetOf(workspace: Workspace, profile: SkillProfile): Promise<PatchTarget> {
  const files = readSkillFiles(profile.path, workspace.settings);
  const version = versionOf(files);
  const text = skillFileOf(files)!.content.toString();
  const { body } = parseSkill(text, basename(profile.path));
  const versions = (await workspace.store()).selectFrom("versions").select("version").where("skill", "=", profile.key);
  const first = await versions.orderBy("at").executeTakeFirst();
  const changedAt = first && first.version !== version ? statSync(profile.file).mtimeMs : 0;
  return {
    key: profile.key,
    version,
    files,
    text,
    body,
    outline: patchOutline(body),
    chinese: isChineseProse(body),
    // A record may give a version of its own, such as 1.2.0, which says nothing here.
    served: (failure) =>
      failure.version?.length === version.length ? failure.version === version : failure.at >= changedAt,
  };
}

/** The steps of another version, if that is stored. */
export async function stepsOfVersion(
  workspace: Workspace,
  { key, version: now }: PatchTarget,
  version = now,
): Promise<readonly Step[]> {
  const store = await workspace.store();
  if (version === now || !(await hasVersion(store, key, version))) return [];
  return patchOutline(parseFiles(await readVersion(store, version), key).body).steps;
}
