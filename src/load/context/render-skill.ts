import { messageOf } from "../../base/errors.js";
import type { Environment } from "../../base/settings/environment.js";
import type { Settings } from "../../base/settings/settings.js";
import { oneLine, someOf } from "../../base/text.js";
import type { Skill, SkillProfile } from "../../library/catalog.js";
import { isSkillFileName, listSkillFiles } from "../../library/skill-files.js";
import { UNTRUSTED_LABEL } from "./offer-line.js";
import { withPaths } from "./paths-in-text.js";

const FILES_LISTED = 20;
const POINTER_DESCRIPTION = 200;

const titleOf = ({ name, untrusted }: SkillProfile): string =>
  `# Skill: ${oneLine(name)}${untrusted ? ` (${UNTRUSTED_LABEL})` : ""}`;

/** A whole skill as a model reads it. It is Markdown, as some hosts escape angle brackets. */
export function renderSkill(skill: Skill, environment: Environment, remarks: readonly string[] = []): string {
  const body = withPaths(skill.body.trim(), skill, environment);
  const heading = `${titleOf(skill.profile)}\n${oneLine(skill.fields.description)}\nFolder: ${skill.folder}`;
  const footer = [...fileLists(skill.folder, environment.settings), ...remarkOnHost(skill), ...remarks].join("\n");
  return [heading, body.replace(/\r\n?/g, "\n"), footer].filter(Boolean).join("\n\n");
}

/** Stands in for a skill that did not fit. */
export function renderPointer(profile: SkillProfile): string {
  const { description, file } = profile;
  const characters = [...oneLine(description)];
  const summary =
    characters.slice(0, POINTER_DESCRIPTION).join("") + (characters.length > POINTER_DESCRIPTION ? "…" : "");
  return `${titleOf(profile)} (not included)\n${summary}\nIts instructions are in ${file}`;
}

function remarkOnHost({ fields: { hostFeatures } }: Skill): string[] {
  if (hostFeatures.length === 0) return [];
  return [
    `It uses ${hostFeatures.join(", ")}, which only a host that loads it can apply. Here placeholders are unfilled, so take them from the request; no command has run; and no hook, limit or subagent is in effect.`,
  ];
}

function fileLists(folder: string, settings: Settings): string[] {
  let paths: string[];
  try {
    paths = listSkillFiles(folder, settings);
  } catch (error) {
    return [`Its files are not listed: ${messageOf(error)}`];
  }
  const isReference = (path: string): boolean =>
    /^(references?|assets|templates)\//.test(path) ||
    (/^[^/]+\.md$/i.test(path) && !isSkillFileName(path) && !/^(readme|licen[sc]e|changelog)/i.test(path));
  return [
    listed("References, to read when a step needs them", paths.filter(isReference)),
    listed(
      "Scripts",
      paths.filter((path) => path.startsWith("scripts/")),
    ),
  ].filter(Boolean);
}

function listed(label: string, paths: readonly string[]): string {
  return paths.length === 0 ? "" : `${label}: ${someOf(paths.map(oneLine), FILES_LISTED)}`;
}
