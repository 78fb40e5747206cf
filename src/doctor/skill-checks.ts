import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { firstOf } from "../base/messages/catalogue.js";
import type { Text } from "../base/messages/message.js";
import { isInside } from "../base/paths.js";
import { percent } from "../base/text.js";
import { findDuplicates } from "../evolve/quality/duplicates.js";
import { isVague } from "../evolve/quality/vagueness.js";
import { namedFiles } from "../skill/mentions.js";
import { checkSpec } from "../skill/spec.js";
import { NAMES_SHOWN, type Remark, type Severity, type SkillCheck } from "./check.js";
import { messages } from "./messages.js";

const SECTION_TITLES = {
  "when-to-use": messages.whenToUse(),
  workflow: messages.workflow(),
  "error-handling": messages.errorHandling(),
};

/** A comment speaks to the author, as of the script that generated the file. */
const COMMENT = /<!--(?:(?!<!--)[\s\S])*?-->|^\[(?:\/\/|comment)\]:.*/gm;

/** A sample of a pipeline or a manifest names the scripts of the project that it is for. */
const CONFIGURATION = /^[ \t]*```(?:ya?ml|jsonc?|toml|groovy|dockerfile|makefile)\b.*?^[ \t]*```/gims;

const remarkIf = (holds: boolean, severity: Severity, message: Text): Remark[] =>
  holds ? [{ severity, message }] : [];

const missingFiles: SkillCheck = {
  id: "missing-file",
  title: messages.missingFileTitle(),
  gain: 6,
  run({ skill: { body, folder }, workspace: { project } }) {
    const { scripts, references } = namedFiles(body.replace(COMMENT, "").replace(CONFIGURATION, ""));
    // A project's skill may well mean the project's own scripts.
    const places = isInside(project, folder) ? [folder, project] : [folder];
    return [...scripts, ...references]
      .filter((path) => !places.some((place) => existsSync(join(place, path))))
      .map((path) => ({
        // Without such a folder in the skill, the path may be one in the user's work.
        severity: path.includes("/") && existsSync(join(folder, path.split("/")[0]!)) ? "error" : "warning",
        message: messages.missingFile({ path }),
      }));
  },
};

const missingDependencies: SkillCheck = {
  id: "missing-dependency",
  title: messages.missingDependencyTitle(),
  gain: 8,
  run: ({ skill: { fields }, snapshot }) =>
    fields.dependencies.flatMap((name) => {
      const other = snapshot.find(name);
      const manual = messages.manualDependency({ name });
      const unknown = messages.unknownDependency({ name });
      return remarkIf(other ? other.manualOnly : !fields.tools.includes(name), "warning", other ? manual : unknown);
    }),
};

const nearDuplicates: SkillCheck = {
  id: "near-duplicate",
  title: messages.duplicateTitle(),
  gain: 10,
  run({ skill: { profile }, snapshot, workspace }) {
    const alike = findDuplicates(snapshot, profile, workspace.settings).map(
      (other) => `${other.profile.name} (${percent(other.similarity)})`,
    );
    return remarkIf(alike.length > 0, "warning", messages.duplicate({ skills: firstOf(alike, NAMES_SHOWN) }));
  },
};

const vagueDescription: SkillCheck = {
  id: "vague-description",
  title: messages.vagueTitle(),
  gain: 12,
  run: ({ skill, workspace }) => remarkIf(isVague(skill.fields, workspace.settings), "warning", messages.vague()),
};

const specViolations: SkillCheck = {
  id: "spec",
  title: messages.specTitle(),
  gain: 0,
  run: ({ skill: { text, profile } }) =>
    checkSpec(text, basename(profile.path)).map(({ rule, message }) => ({
      severity: rule === "extension" || rule === "metadata" ? "suggestion" : "warning",
      message,
    })),
};

const tooManyTools: SkillCheck = {
  id: "too-many-tools",
  title: messages.toolsTitle(),
  gain: 3,
  run({ skill, outline, workspace: { settings } }) {
    // `Bash(git:*)` and `Bash(npm:*)` are rights to one tool.
    const count = (tools: readonly string[]): number => new Set(tools.map((tool) => tool.split("(")[0])).size;
    const limit = settings.maxTools;
    const crowded = outline.steps.find(({ tools }) => count(tools) > limit);
    if (crowded)
      return remarkIf(
        true,
        "warning",
        messages.crowdedStep({ step: crowded.number, count: count(crowded.tools), limit }),
      );
    const isGated = outline.form !== "whole" && outline.steps.every(({ tools }) => tools.length > 0);
    const declared = count(skill.fields.tools);
    const message = messages.tooManyTools({ count: declared, limit });
    return remarkIf(!isGated && declared > limit, "warning", message);
  },
};

const longBody: SkillCheck = {
  id: "long-body",
  title: messages.longBodyTitle(),
  gain: 1,
  run: ({ skill: { profile }, workspace: { settings } }) =>
    remarkIf(profile.tokens > settings.maxBodyTokens, "suggestion", messages.longBody({ tokens: profile.tokens })),
};

const missingSections: SkillCheck = {
  id: "missing-section",
  title: messages.missingSectionTitle(),
  gain: 0,
  run({ outline: { sections, form } }) {
    const missing = Object.entries(SECTION_TITLES)
      .filter(([wanted]) => (wanted === "workflow" ? form === "whole" : !sections.some(({ role }) => role === wanted)))
      .map(([, title]) => title);
    return remarkIf(missing.length > 0, "suggestion", messages.missingSections({ sections: missing }));
  },
};

const fewSynonyms: SkillCheck = {
  id: "few-synonyms",
  title: messages.fewSynonymsTitle(),
  gain: 0,
  run: ({ skill: { profile }, workspace: { settings } }) =>
    remarkIf(
      !profile.manualOnly && profile.synonyms.length < settings.minSynonyms,
      "suggestion",
      messages.fewSynonyms({ count: profile.synonyms.length, wanted: settings.minSynonyms }),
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
