import type { Task } from "../../records/task.js";
import type { Workspace } from "../../workspace/workspace.js";
import { repeatedCorrections } from "../hints/corrections.js";
import { recordedHints, type Suggestion } from "../hints/hints.js";
import type { Experience, Observations } from "../observe/experience.js";
import { isPatchable } from "./cause.js";
import { contrast, type Difference } from "./contrast.js";

/** Why one skill's tasks fail, as far as can be told with no model. */
export interface SkillFindings {
  /** The skill's key. */
  readonly skill: string;
  readonly suggestions: readonly Suggestion[];
  readonly differences: readonly Difference[];
  /** For a model, which is asked about the failures that nothing else explains. */
  readonly experience: Experience;
}

export interface Findings {
  /** The most failures first, and settled skills last. */
  readonly skills: readonly SkillFindings[];
  /** Tasks that no skill served. A model may write a skill for them. */
  readonly uncovered?: readonly Task[];
}

/** Finds causes in what people said, and by contrasting failures with successes. */
export async function reflect(workspace: Workspace, { bySkill, uncovered }: Observations): Promise<Findings> {
  const { minFailures, settledAfter } = workspace.settings;
  const corrections = await repeatedCorrections(workspace, new Set(bySkill.keys()));
  const isSettled = ({ streak }: Experience): number => Number(streak >= settledAfter);
  const skills = [...bySkill]
    .sort(([, one], [, other]) => isSettled(one) - isSettled(other) || other.failures.length - one.failures.length)
    .flatMap(([skill, experience]) => {
      const corrected = corrections.filter((correction) => correction.skill === skill);
      if (corrected.length === 0 && !experience.failures.some(({ cause }) => isPatchable(cause))) return [];
      const suggestions = [...corrected, ...recordedHints(experience, minFailures)];
      return { skill, experience, suggestions, differences: contrast(experience, minFailures) };
    });
  return { skills, uncovered };
}
