import { termSetOf } from "../../load/keywords/terms.js";
import { numberIn } from "../../skill/patch/numerals.js";
import type { Patch } from "../../skill/patch/patch.js";
import type { RootCause } from "../reflect/cause.js";
import { coverage } from "../reflect/coverage.js";
import { nameOf } from "../reflect/sequence.js";
import { align, fit, POSSIBLE, SURE, withOrder } from "./locate.js";
import { type Hint, readHint } from "./read-hint.js";
import type { Subject } from "./subject.js";
import { instruction, placed, sentence } from "./wording.js";

export interface HintContext {
  /** The cause that came with the hint. */
  readonly cause: RootCause;
  /** What the failed run did, which tells the steps that a hint calls by the names of their actions. */
  readonly sequence: readonly string[];
  /** What a success did, which tells where a step goes if the hint does not. */
  readonly success?: readonly string[];
  /** Whether the run used the present text. */
  readonly current: boolean;
}

export interface HintPatch {
  readonly rootCause: RootCause;
  readonly patch: Patch;
}

const STEP_NUMBER = /(?:^|\bsteps? ?#?|步骤 ?|第 ?)(\d{1,2}|[一二三四五六七八九十]{1,3})(?: ?步|$|[ (（:：])/i;

/** The patch that a person's words ask for, or nothing if the skill already does so. */
export function patchForHint(subject: Subject, words: string, context: HintContext): HintPatch | undefined {
  const hint = readHint(words, context.cause === "missing-step" || context.cause === "wrong-order");
  const { steps, form } = subject.outline;
  const stated = context.cause === "unknown" ? undefined : context.cause;
  const knowledge = (patch: Patch): HintPatch => ({ rootCause: stated ?? "missing-knowledge", patch });
  const stepFor = stepFinder(subject, context);
  const note = (): HintPatch => {
    const text = sentence(words.trim());
    const step = form === "whole" ? 1 : stepAbout(subject, words, stepFor);
    return knowledge(step ? { kind: "extend-step", step, text } : { kind: "add-error-rule", text });
  };
  const reorder = (order: number[]): HintPatch => ({
    rootCause: "wrong-order",
    patch: { kind: "reorder-steps", order },
  });
  const insertion = (at: number, text: string): HintPatch => ({
    rootCause: "missing-step",
    patch: { kind: "insert-step", at, text },
  });
  const numbers = steps.map(({ number }) => number);

  switch (hint.kind) {
    case "synonyms":
      return knowledge({ kind: "add-synonyms", synonyms: hint.synonyms });
    case "rule":
      return knowledge({ kind: "add-error-rule", text: sentence(hint.text) });
    case "replace": {
      const uses = subject.body.split(hint.old).length - 1;
      // `npm` also stands inside `pnpm`, once that has taken its place.
      if (!context.current && subject.body.includes(hint.text)) return undefined;
      return uses === 1 ? knowledge({ kind: "replace-text", old: hint.old, text: hint.text }) : note();
    }
    case "order": {
      const found = hint.steps.map((phrase) => stepFor(phrase, POSSIBLE));
      const fresh = found.indexOf(undefined);
      if (form === "whole" || new Set(found).size < found.length) return note();
      if (fresh < 0) return reorder(withOrder(found as number[], steps.length));
      return insertion(fresh > 0 ? found[fresh - 1]! + 1 : found[1]!, instruction(subject, hint.steps[fresh]!));
    }
    case "swap": {
      if (!context.current) return undefined;
      const [one, other] = [stepFor(hint.one, POSSIBLE), stepFor(hint.other, POSSIBLE)];
      if (!one || !other || one === other) return note();
      return reorder(numbers.with(one - 1, other).with(other - 1, one));
    }
    case "place": {
      if (!hint.what) return undefined;
      const isStep = hint.adds || hint.place !== undefined || stated === "missing-step" || stated === "wrong-order";
      if (form === "whole" || !isStep) return note();
      const at = placeFor(hint, steps.length, stepFor) ?? placeIn(context.success ?? [], hint.what, stepFor);
      const moves = !hint.adds && stated !== "missing-step";
      const anchor = hint.place?.anchor && stepFor(hint.place.anchor, POSSIBLE);
      const from = stepFor(
        hint.what,
        moves && stated === "wrong-order" ? POSSIBLE : moves ? SURE : 1.05,
        anchor || undefined,
      );
      if (from && at && hint.place && isOutOfPlace(from, at, hint)) {
        return reorder(numbers.toSpliced(from - 1, 1).toSpliced(at - (from < at ? 2 : 1), 0, from));
      }
      if (from)
        return context.current
          ? knowledge({ kind: "extend-step", step: from, text: sentence(words.trim()) })
          : undefined;
      if (stated === "wrong-order" || (stated === "missing-knowledge" && !(hint.adds && /step|步/i.test(words))))
        return note();
      const text = instruction(subject, hint.what);
      if (subject.body.includes(text.slice(0, -1)) && !context.current) return undefined;
      if (at) return insertion(at, text);
      // A place that cannot be found, as when it is named in another language, stays in the step's words. Such a step
      // stands early if it must come before something. Any other goes before the last, which mostly delivers.
      const { place } = hint;
      const unplaced = place?.anchor === undefined ? text : placed(subject, text, place.relation, place.anchor);
      return insertion(place?.relation === "before" ? Math.min(2, steps.length) : Math.max(steps.length, 2), unplaced);
    }
  }
}

type StepFinder = (phrase: string, least: number, except?: number) => number | undefined;

/** Finds a step by its number, by its words, or through the action of that name. */
function stepFinder({ outline: { steps } }: Subject, { sequence, current }: HintContext): StepFinder {
  const actions = align(steps, sequence, [], current).near;
  return (phrase, least, except) => {
    const numeral = STEP_NUMBER.exec(phrase)?.[1];
    if (numeral) return steps[numberIn(numeral) - 1]?.number;
    const name = phrase
      .replace(/^(?:the|run(?:ning)?|call(?:ing)?) | step$|^(?:执行|运行|调用) ?|步骤$|`/gi, "")
      .trim();
    const quoted = /[\w/-]+\.[a-z]{1,4}\b|\b[a-z]+(?:_[a-z\d]+)+/i.exec(name)?.[0];
    const scored = steps.map((step) => ({
      step: step.number,
      score: Math.max(fit(name, step), quoted ? fit(quoted, step) : 0),
    }));
    for (const [action, step] of actions) {
      const words = termSetOf(nameOf(action));
      const same = Math.min(coverage(words, termSetOf(name)), coverage(termSetOf(name), words));
      scored.push({ step, score: same === 1 ? 1.2 : same * 0.7 });
    }
    const fitting = scored.filter(({ step, score }) => score >= least && step !== except);
    return fitting.sort((one, other) => other.score - one.score)[0]?.step;
  };
}

/** The number that a new step would get. */
function placeFor({ place }: Hint & { kind: "place" }, size: number, stepFor: StepFinder): number | undefined {
  if (!place) return undefined;
  if (place.anchor === undefined) return place.relation === "first" ? 1 : size + 1;
  const anchor = stepFor(place.anchor, POSSIBLE);
  if (anchor) return anchor + Number(place.relation === "after");
  return place.until === undefined ? undefined : stepFor(place.until, POSSIBLE);
}

/** The step after the action that `what` names. */
function placeIn(success: readonly string[], what: string, stepFor: StepFinder): number | undefined {
  const own = success.findIndex((action) => coverage(termSetOf(nameOf(action)), termSetOf(what)) > 0.6);
  if (own <= 0) return own === 0 ? 1 : undefined;
  const previous = stepFor(nameOf(success[own - 1]!), POSSIBLE);
  return previous && previous + 1;
}

function isOutOfPlace(from: number, at: number, { place }: Hint & { kind: "place" }): boolean {
  return place?.relation === "before" || place?.relation === "first" ? from > at : from < at - 1;
}

/** The step that a remark is about, if it names one or shares enough words with one. */
function stepAbout({ outline }: Subject, words: string, stepFor: StepFinder): number | undefined {
  const numbered = /\bstep \d+|第 ?\S{1,3}? ?步|步骤 ?\d+/i.exec(words)?.[0];
  if (numbered) return stepFor(numbered, 1);
  const terms = termSetOf(words);
  const shared = outline.steps.map(({ text }) => coverage(terms, termSetOf(text)));
  const most = Math.max(...shared);
  return most >= 0.15 ? shared.indexOf(most) + 1 : undefined;
}
