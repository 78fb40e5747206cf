import { hookFailures, installedHosts } from "../../hosts/doctor-checks.js";
import { lostChanges } from "../../review/doctor-checks.js";
import { synonymChecks } from "../../synonyms/doctor-checks.js";
import { usageChecks } from "../../transcripts/doctor-checks.js";
import type { LibraryCheck, SkillCheck } from "./check.js";
import { loadingWarnings, residentBudget, unreadable } from "./library-checks.js";
import * as skill from "./skill-checks.js";

// Among findings of one severity, those of earlier checks come first.

export const libraryChecks: readonly LibraryCheck[] = [
  unreadable,
  installedHosts,
  hookFailures,
  loadingWarnings,
  residentBudget,
  lostChanges,
  ...synonymChecks,
  ...usageChecks,
];

export const skillChecks: readonly SkillCheck[] = [
  skill.missingFiles,
  skill.missingDependencies,
  skill.nearDuplicates,
  skill.vagueDescription,
  skill.tooManyTools,
  skill.specViolations,
  skill.longBody,
  skill.missingSections,
  skill.fewSynonyms,
];
