import type { LibraryCheck, SkillCheck } from "./check.js";
import { hookFailures, installedHosts } from "./host-checks.js";
import { loadingWarnings, lostChanges, residentBudget, unreadable } from "./library-checks.js";
import { routingChecks } from "./routing-checks.js";
import * as skill from "./skill-checks.js";
import { usageChecks } from "./usage-checks.js";

// Among findings of one severity, those of earlier checks come first.

export const libraryChecks: readonly LibraryCheck[] = [
  unreadable,
  installedHosts,
  hookFailures,
  loadingWarnings,
  residentBudget,
  lostChanges,
  ...routingChecks,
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
