import { oneLine } from "../../base/text.js";
import { isChineseProse } from "../../skill/language.js";
import type { Patch } from "../../skill/patch/patch.js";
import type { Outline, Step } from "../../skill/skill.js";
import { type Lesson, termsIn } from "./lesson.js";

const BEFORE = /\bbefore (.+)|^在?(.+?)之?前/i;

/** Puts a lesson where it will be read in time: before or in the step that it speaks of, or else among the error rules. */
export function patchFor(lesson: Lesson, correction: string, { steps, form }: Outline): Patch {
  if (!lesson.rule) {
    const quoted = asText(correction);
    const text = isChineseProse(quoted)
      ? `避免用户指出过的问题：“${quoted}”`
      : `Avoid what made the user say: "${quoted}"`;
    return { kind: "add-error-rule", text };
  }
  const text = asText(lesson.rule);
  if (form === "whole") return { kind: "add-error-rule", text };
  const [, english, chinese] = BEFORE.exec(text) ?? [];
  const later = stepAbout(english ?? chinese ?? "", steps);
  if (later) return { kind: "insert-step", at: later.number, text };
  const step = stepAbout(text, steps);
  return step ? { kind: "extend-step", step: step.number, text } : { kind: "add-error-rule", text };
}

/** The one step that has most of a text's words, if it has a third of them. */
function stepAbout(text: string, steps: readonly Step[]): Step | undefined {
  const terms = new Set(termsIn(text));
  const [best, second] = steps
    .map((step) => ({ step, shared: new Set(termsIn(step.text).filter((term) => terms.has(term))).size }))
    .sort((one, other) => other.shared - one.shared);
  return best && best.shared > (second?.shared ?? 0) && 3 * best.shared >= terms.size ? best.step : undefined;
}

/** Hosts run !`commands` in a skill, fill in $ARGUMENTS and read @files, and a comment would hide from a reviewer. */
function asText(said: string): string {
  return oneLine(said)
    .replace(/`{3,}|\p{Cc}|\p{Cf}/gu, "")
    .replace(/!(?=`|--)/g, "! ")
    .replace(/\$(?=ARGUMENTS|\d|\{CLAUDE)/g, "$ ")
    .replace(/(?<=^|\s)@(?=[~./])/g, "")
    .replace(/^(?:[#>*+-]+|\d+[.)])\s+/, "");
}
