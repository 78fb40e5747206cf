import { bilingual } from "../../base/chinese.js";
import { termOf, termSetOf, unitsOf } from "../../load/keywords/terms.js";
import { numberIn } from "../../skill/patch/numerals.js";
import type { Patch } from "../../skill/patch/patch.js";
import { align, coverage, fit, POSSIBLE, SURE, withOrder } from "../generate/locate.js";
import type { PatchTarget } from "../generate/target.js";
import { instruction, placed, sentence } from "../generate/wording.js";
import { nameOf } from "../observe/experience.js";
import type { RootCause } from "../reflect/cause.js";
import { type Hint, type Position, PROHIBITION, type StepRequest } from "./read-hint.js";

export interface HintContext {
  readonly target: PatchTarget;
  /** The cause that came with the hint. */
  readonly cause: RootCause;
  /** The failed run's actions, by whose names a hint may refer to steps. */
  readonly sequence: readonly string[];
  /** A success's actions, which tell where a step goes if the hint does not. */
  readonly success?: readonly string[];
  /** Whether the run used the present text. */
  readonly current: boolean;
}

const STEP_NUMBER = bilingual(
  /(?:^|\bsteps? ?#?|步骤 ?|第 ?)(\d{1,2}|[一二三四五六七八九十]{1,3})(?: ?步|$|[ (（:：])/,
);
const STEP_MENTION = bilingual(/\bstep \d+|第 ?\S{1,3}? ?步|步骤 ?\d+/);
const GRAMMAR = new RegExp(
  bilingual(
    /\b(?:the|an?|it|them|you|always|only|must|should|step|do|run|running|call|calling)\b|[先再的要]|执行|运行|步骤|必须|应该/,
  ),
  "gi",
);

/** The patch that a hint asks for, or nothing if the skill already does so. In doubt, its words go in whole. */
export function patchForHint(hint: Hint, context: HintContext): Patch | undefined {
  const { target, current } = context;
  const { steps, form } = target.outline;
  const find = stepFinder(context);
  const note = (step = stepAbout(target, hint.text, find)): Patch =>
    step
      ? { kind: "extend-step", step, text: sentence(hint.text) }
      : { kind: "add-error-rule", text: sentence(hint.text) };

  if (hint.kind === "synonyms") return { kind: "add-synonyms", synonyms: hint.synonyms };
  if (hint.kind === "error-rule") return { kind: "add-error-rule", text: sentence(hint.rule) };
  if (target.body.includes(sentence(hint.text))) return undefined;
  if (hint.kind === "replace") {
    if (!current && target.body.includes(hint.replacement)) return undefined;
    return canReplace(target.body, hint.old) ? { kind: "replace-text", old: hint.old, text: hint.replacement } : note();
  }
  if (form === "whole" || hint.kind === "remark") return note();

  switch (hint.kind) {
    case "prohibition":
      return note(find(hint.action.replace(PROHIBITION, ""), POSSIBLE));
    case "swap": {
      if (!current) return undefined;
      const [one, other] = [find(hint.one, POSSIBLE), find(hint.other, POSSIBLE)];
      if (!one || !other || one === other) return note();
      const numbers = steps.map(({ number }) => number);
      return { kind: "reorder-steps", order: numbers.with(one - 1, other).with(other - 1, one) };
    }
    case "order": {
      const found = hint.steps.map((phrase) => find(phrase, POSSIBLE));
      if (found.length < 2 || new Set(found).size < found.length) return note();
      const fresh = found.indexOf(undefined);
      if (fresh < 0) return { kind: "reorder-steps", order: withOrder(found as number[], steps.length) };
      const at = fresh > 0 ? found[fresh - 1]! + 1 : found[1]!;
      return { kind: "insert-step", at, text: instruction(target, hint.steps[fresh]!) };
    }
    default:
      return patchForStep(hint, context, find, note);
  }
}

/** `npm` also stands inside `pnpm`, and replacing it in "Never use npm" would forbid what is asked for. */
function canReplace(body: string, old: string): boolean {
  const [before = "", after, ...others] = body.split(old);
  if (after === undefined || others.length > 0 || /\w$/.test(before) || /^\w/.test(after)) return false;
  const line = /.*$/.exec(before)![0] + /.*/.exec(after)![0];
  return !PROHIBITION.test(line) && !/\b(?:no|not|instead|rather)\b|[不而]/i.test(line);
}

function patchForStep(
  { kind, action, position, isDoubtful, text: words }: StepRequest & Hint,
  context: HintContext,
  find: StepFinder,
  note: (step?: number) => Patch,
): Patch | undefined {
  const { target, cause, current, success = [] } = context;
  const { steps } = target.outline;
  if (!action) return undefined;
  const anchor = position?.anchor === undefined ? undefined : find(position.anchor, POSSIBLE);
  const at = numberAt(position, anchor, steps.length, find) ?? numberAfter(success, action, find);
  const adds = kind === "add" || cause === "missing-step";
  const own = find(action, kind === "move" ? POSSIBLE : adds ? VERBATIM : SURE, anchor);

  const comesBefore = position?.relation === "before" || position?.relation === "first";
  const isMisplaced = own && at && position && (comesBefore ? own > at : own < at - 1);
  if (own && !isMisplaced) return current ? note(own) : undefined;
  if (isMisplaced) {
    const names = (phrase: string, step: number): boolean => hasOnlyWordsOf(phrase, step, context, isDoubtful);
    const isNamed = names(action, own) && (anchor ? names(position.anchor!, anchor) : cause === "wrong-order");
    if (kind === "move" || (kind === "sequence" && !adds && isNamed)) {
      const others = steps.map(({ number }) => number).toSpliced(own - 1, 1);
      return { kind: "reorder-steps", order: others.toSpliced(at - (own < at ? 2 : 1), 0, own) };
    }
  }
  if (!adds && !(position && (at || cause === "unknown"))) return note();

  const text = instruction(target, kind === "add" ? action : words);
  if (!current && target.body.includes(text.slice(0, -1))) return undefined;
  if (at) return { kind: "insert-step", at, text };
  // A position that cannot be found, as when it is named in another language, stays in the step's words. Such a step
  // stands early if it must come before something. Any other goes before the last, which mostly delivers.
  return {
    kind: "insert-step",
    at: comesBefore ? Math.min(2, steps.length) : Math.max(steps.length, 2),
    text: kind === "add" && position?.anchor ? placed(target, text, position.relation, position.anchor) : text,
  };
}

/** The score of a step that quotes a phrase in its title. */
const VERBATIM = 1.05;

type StepFinder = (phrase: string, least: number, except?: number) => number | undefined;

const actionsOf = ({ target, sequence, current }: HintContext): [action: string, step: number][] =>
  [...align(target.outline.steps, sequence, [], current).near].map(([action, step]) => [nameOf(action), step]);

/** Finds a step by its number, by its words, or through the action of that name. */
function stepFinder(context: HintContext): StepFinder {
  const { steps } = context.target.outline;
  const actions = actionsOf(context);
  return (phrase, least, except) => {
    const numeral = STEP_NUMBER.exec(phrase)?.[1];
    if (numeral) return steps[numberIn(numeral) - 1]?.number;
    const name = phrase
      .replace(/^(?:always|the|run(?:ning)?|call(?:ing)?) | step$|^(?:[先再]|执行|运行|调用)+ ?|步骤$|`/gi, "")
      .trim();
    const terms = termSetOf(name);
    const quoted = /[\w/-]+\.[a-z]{1,4}\b|\b[a-z]+(?:_[a-z\d]+)+/i.exec(name)?.[0];
    const scored = steps.map((step) => ({
      step: step.number,
      // Of two steps with these words, the one that has fewer others is meant.
      score: Math.max(fit(name, step), quoted ? fit(quoted, step) : 0) + coverage(termSetOf(step.title), terms) / 1_000,
    }));
    for (const [action, step] of actions) {
      const same = Math.min(coverage(termSetOf(action), terms), coverage(terms, termSetOf(action)));
      scored.push({ step, score: same === 1 ? 1.2 : same * 0.7 });
    }
    const fitting = scored.filter(({ step, score }) => score >= least && step !== except);
    return fitting.sort((one, other) => other.score - one.score)[0]?.step;
  };
}

/** Whether a phrase has no word but the step's own. Any other word might say that the order is the wrong one. */
function hasOnlyWordsOf(phrase: string, number: number, context: HintContext, titleOnly = false): boolean {
  const { title, text } = context.target.outline.steps[number - 1]!;
  const actions = actionsOf(context).flatMap(([action, step]) => (step === number ? action : []));
  const wordsIn = (source: string): unknown[] => unitsOf(source).map((word) => (titleOnly ? word : termOf(word)));
  const own = wordsIn(titleOnly ? title : [text, ...actions].join(" "));
  return wordsIn(phrase.replace(STEP_MENTION, "").replace(GRAMMAR, " ")).every((word) => own.includes(word));
}

/** The number that a new step would get. */
function numberAt(
  position: Position | undefined,
  anchor: number | undefined,
  size: number,
  find: StepFinder,
): number | undefined {
  if (!position) return undefined;
  if (position.anchor === undefined) return position.relation === "first" ? 1 : size + 1;
  if (anchor) return anchor + Number(position.relation === "after");
  return position.until === undefined ? undefined : find(position.until, POSSIBLE);
}

/** The number after the step that a success took before this action. */
function numberAfter(success: readonly string[], action: string, find: StepFinder): number | undefined {
  const own = success.findIndex((taken) => coverage(termSetOf(nameOf(taken)), termSetOf(action)) > 0.6);
  if (own <= 0) return own === 0 ? 1 : undefined;
  const previous = find(nameOf(success[own - 1]!), POSSIBLE);
  return previous && previous + 1;
}

/** The step that a remark is about, if it names one or shares enough words with one. */
function stepAbout({ outline }: PatchTarget, words: string, find: StepFinder): number | undefined {
  if (outline.form === "whole") return 1;
  const numbered = STEP_MENTION.exec(words)?.[0];
  if (numbered) return find(numbered, 1);
  const shared = outline.steps.map(({ text }) => coverage(termSetOf(words), termSetOf(text)));
  const most = Math.max(...shared);
  return most >= 0.15 ? shared.indexOf(most) + 1 : undefined;
}
