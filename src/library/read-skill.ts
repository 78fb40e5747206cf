import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { invalid } from "../base/errors.js";
import { decodeText, readBytesIfPresent } from "../base/files.js";
import { parseSkill } from "../skill/parse-skill.js";
import { keyName, type ParsedSkill } from "../skill/skill.js";
import type { Skill, SkillProfile } from "./catalog.js";
import { messages } from "./messages.js";
import { isSkillFileName, type SkillFile } from "./skill-files.js";

/** Reads a skill from its own folder, or from another that holds a version of it. */
export function readSkill(profile: SkillProfile, folder: string = profile.path): Skill {
  const file = join(folder, basename(profile.file));
  const text = decodeText(readFileSync(file), file);
  // Spreading it would read all of its frontmatter, and load the YAML library in front of a prompt.
  return Object.assign(parseSkill(text, basename(profile.path)), { profile, text, folder });
}

/** The body alone, without parsing the frontmatter again. Empty if the file has gone since it was profiled. */
export function readBody({ file, bodyStart }: SkillProfile): string {
  return new TextDecoder().decode(readBytesIfPresent(file)).slice(bodyStart);
}

/** Empty for a missing or binary file. */
export const textOf = (file?: SkillFile): string => (file && isUtf8(file.content) ? file.content.toString() : "");

export const skillFileOf = (files: readonly SkillFile[]): SkillFile | undefined =>
  files.find(({ path }) => isSkillFileName(path));

/** It throws an error that names the cause when the files are no skill. */
export function parseFiles(files: readonly SkillFile[], folderName: string): ParsedSkill {
  const file = skillFileOf(files);
  if (!file) throw invalid(messages.noSkillFile());
  return parseSkill(decodeText(file.content, file.path), keyName(folderName));
}
