import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { isInside } from "../base/paths.js";
import { percent, someOf } from "../base/text.js";
import { findDuplicates } from "../evolve/quality/duplicates.js";
import { isVague } from "../evolve/quality/vagueness.js";
import { namedFiles } from "../skill/mentions.js";
import { checkSpec } from "../skill/spec.js";
import { NAMES_SHOWN, type Remark, type Severity, type SkillCheck } from "./check.js";

const SECTION_TITLES = { "when-to-use": "When to use", workflow: "Workflow", "error-handling": "Error handling" };

/** A comment speaks to the author, as of the script that generated the file. */
const COMMENT = /<!--(?:(?!<!--)[\s\S])*?-->|^\[(?:\/\/|comment)\]:.*/gm;

const remarkIf = (holds: boolean, severity: Severity, message: string): Remark[] =>
  holds ? [{ severity, message }] : [];

const missingFiles: SkillCheck = {
  id: "missing-file",
  title: "Missing scripts and references",
  gain: 6,
  run({ skill: { body, folder }, workspace: { project } }) {
    const { scripts, references } = namedFiles(body.replace(COMMENT, ""));
    // A project's skill may well mean the project's own scripts.
    const places = isInside(project, folder) ? [folder, project] : [folder];
    return [...scripts, ...references]
      .filter((path) => !places.some((place) => existsSync(join(place, path))))
      .map((path) => ({
        // Without such a folder in the skill, the path may be one in the user's work.
        severity: path.includes("/") && existsSync(join(folder, path.split("/")[0]!)) ? "error" : "warning",
        message: `It names ${path}, which is not in its folder.`,
      }));
  },
};

const missingDependencies: SkillCheck = {
  id: "missing-dependency",
  title: "Missing dependencies",
  gain: 8,
  run: ({ skill: { fields }, snapshot }) =>
    fields.dependencies.flatMap((name) => {
      const other = snapshot.find(name);
      const manual = `It depends on "${name}", which is manual-only or switched off, and so never comes along.`;
      const unknown = `It depends on "${name}", which is no skill here. If it is a tool, list it in allowed-tools.`;
      return remarkIf(other ? other.manualOnly : !fields.tools.includes(name), "warning", other ? manual : unknown);
    }),
};

const nearDuplicates: SkillCheck = {
  id: "near-duplicate",
  title: "Near-duplicates",
  gain: 10,
  run({ skill: { profile }, snapshot, workspace }) {
    const alike = findDuplicates(snapshot, profile, workspace.settings).map(
      (other) => `${other.profile.name} (${percent(other.similarity)})`,
    );
    return remarkIf(
      alike.length > 0,
      "warning",
      `It is much like ${someOf(alike, NAMES_SHOWN)}. Merge them, or say how they differ.`,
    );
  },
};

const vagueDescription: SkillCheck = {
  id: "vague-description",
  title: "Vague descriptions",
  gain: 12,
  run: ({ skill, workspace }) =>
    remarkIf(
      isVague(skill.fields, workspace.settings),
      "warning",
      "The description is too vague to route. Name what the skill works on, and when to use it.",
    ),
};

const specViolations: SkillCheck = {
  id: "spec",
  title: "Departures from the Agent Skills spec",
  gain: 0,
  run: ({ skill: { text, profile } }) =>
    checkSpec(text, basename(profile.path)).map(({ rule, message }) => ({
      severity: rule === "extension" || rule === "metadata" ? "suggestion" : "warning",
      message,
    })),
};

const tooManyTools: SkillCheck = {
  id: "too-many-tools",
  title: "Too many tools",
  gain: 3,
  run({ skill, outline, workspace: { settings } }) {
    // `Bash(git:*)` and `Bash(npm:*)` are rights to one tool.
    const count = (tools: readonly string[]): number => new Set(tools.map((tool) => tool.split("(")[0])).size;
    const limit = `the model sees at most ${settings.maxTools} at once`;
    const crowded = outline.steps.find(({ tools }) => count(tools) > settings.maxTools);
    if (crowded)
      return remarkIf(true, "warning", `Step ${crowded.number} names ${count(crowded.tools)} tools; ${limit}.`);
    const isGated = outline.form !== "whole" && outline.steps.every(({ tools }) => tools.length > 0);
    const declared = count(skill.fields.tools);
    const message = `It declares ${declared} tools; ${limit}. Name each step's tools in the step, or split the skill.`;
    return remarkIf(!isGated && declared > settings.maxTools, "warning", message);
  },
};

const longBody: SkillCheck = {
  id: "long-body",
  title: "Long bodies",
  gain: 1,
  run: ({ skill: { profile }, workspace: { settings } }) =>
    remarkIf(
      profile.tokens > settings.maxBodyTokens,
      "suggestion",
      `Loading it costs about ${profile.tokens} tokens. Move detail to references/, which is read only when needed.`,
    ),
};

const missingSections: SkillCheck = {
  id: "missing-section",
  title: "Missing sections",
  gain: 0,
  run({ outline: { sections, form } }) {
    const missing = Object.entries(SECTION_TITLES)
      .filter(([wanted]) => (wanted === "workflow" ? form === "whole" : !sections.some(({ role }) => role === wanted)))
      .map(([role, title]) => (role === "workflow" ? `${title} with numbered steps` : title));
    return remarkIf(missing.length > 0, "suggestion", `Add these sections: ${missing.join(", ")}.`);
  },
};

const fewSynonyms: SkillCheck = {
  id: "few-synonyms",
  title: "Too few synonyms",
  gain: 0,
  run: ({ skill: { profile }, workspace: { settings } }) =>
    remarkIf(
      !profile.manualOnly && profile.synonyms.length < settings.minSynonyms,
      "suggestion",
      `It has ${profile.synonyms.length} of ${settings.minSynonyms} synonyms. Add everyday wordings under metadata.synonyms.`,
    ),
};

export const skillChecks: readonly SkillCheck[] = [
  missingFiles,
  missingDependencies,
  nearDuplicates,
  vagueDescription,
  tooManyTools,
  specViolations,
  longBody,
  missingSections,
  fewSynonyms,
];
