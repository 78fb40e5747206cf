import { isUtf8 } from "node:buffer";
import { RepertoireError } from "../base/errors.js";
import { decodeText } from "../base/files.js";
import { parseSkill } from "../skill/parse-skill.js";
import type { ParsedSkill } from "../skill/skill.js";
import { isSkillFileName, type SkillFile } from "./skill-files.js";

/** Empty for a missing or binary file. */
export const textOf = (file?: SkillFile): string => (file && isUtf8(file.content) ? file.content.toString() : "");

export const skillFileOf = (files: readonly SkillFile[]): SkillFile | undefined =>
  files.find(({ path }) => isSkillFileName(path));

/** It throws an error that names the cause when the files are no skill. */
export function parseFiles(files: readonly SkillFile[], folderName: string): ParsedSkill {
  const file = skillFileOf(files);
  if (!file) throw new RepertoireError("invalid", "There is no SKILL.md.");
  return parseSkill(decodeText(file.content, file.path), folderName);
}
