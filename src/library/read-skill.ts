import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { decodeText, readBytesIfPresent } from "../base/files.js";
import { parseSkill } from "../skill/parse-skill.js";
import type { Skill, SkillProfile } from "./catalog.js";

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
