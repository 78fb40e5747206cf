import { isChineseProse } from "../../base/chinese.js";
import { oneLine } from "../../base/text.js";
import { MARKER } from "../find-steps.js";
import type { Outline, Step } from "../skill.js";
import { lastLineEnd, lineStart, linesOf, newlineAt, PatchError } from "./edits.js";
import { messages } from "./messages.js";
import { numberIn, numeralLike, renumberMentions } from "./numerals.js";

/** A step's whole lines, cut around its number. */
interface StepText {
  readonly lead: string;
  readonly numeral: string;
  readonly rest: string;
}

/** A body cut up: `gaps` has the text before, between and after the items. */
interface SplitBody {
  readonly items: readonly StepText[];
  readonly gaps: readonly string[];
  readonly form: Outline["form"];
}

const TITLE_CHARACTERS = 60;

function splitBody(body: string, { steps, form }: Outline): SplitBody {
  if (form === "whole") throw new PatchError(messages.noStepList());
  const gaps: string[] = [];
  let done = 0;
  const items = steps.map(({ start, end, numeral }): StepText => {
    const first = lineStart(body, start);
    gaps.push(body.slice(done, first));
    done = lastLineEnd(body, end);
    const [from, to] = [numeral!.start, numeral!.end];
    return { lead: body.slice(first, from), numeral: body.slice(from, to), rest: body.slice(to, done) };
  });
  return { items, gaps: [...gaps, body.slice(done)], form };
}

export function insertStep(body: string, outline: Outline, at: number, text: string): string {
  const old = splitBody(body, outline);
  const { items } = old;
  if (at < 1 || at > items.length + 1) throw new PatchError(messages.wrongPlace({ last: items.length + 1 }));
  const neighbour = Math.min(at, items.length) - 1;
  const newline = newlineAt(body, outline.steps[neighbour]!.start);
  const between = old.gaps[Math.min(Math.max(at - 1, 1), items.length - 1)]!;
  const gap = items.length > 1 && !between.trim() ? between : newline.repeat(old.form === "list" ? 1 : 2);
  const numbers = items.map(({ numeral }) => numberIn(numeral));
  const own = isLazy(items) ? numbers[0]! : at > 1 ? numbers[at - 2]! + 1 : numbers[0]!;
  // Where the author left a number free, the later steps keep theirs.
  const shift = isLazy(items) ? 0 : Math.max(0, own + 1 - (numbers[at - 1] ?? 0));
  const numerals = items.map(({ numeral }, index) =>
    numeralLike(numeral, numbers[index]! + (index >= at - 1 ? shift : 0)),
  );
  const numeral = numeralLike(items[neighbour]!.numeral.replace(/(?<=\d)[.a-z].*/i, ""), own);
  const order = items.map((_, index): number | StepText => index);
  return joined(
    { ...old, gaps: old.gaps.toSpliced(Math.min(at, items.length), 0, gap) },
    order.toSpliced(at - 1, 0, newItem(items[neighbour]!, old.form, numeral, text, newline)),
    numerals.toSpliced(at - 1, 0, numeral),
  );
}

export function reorderSteps(body: string, outline: Outline, order: readonly number[]): string {
  const old = splitBody(body, outline);
  const size = old.items.length;
  if (order.length !== size || !old.items.every((_, index) => order.includes(index + 1))) {
    throw new PatchError(messages.wrongOrder({ last: size }));
  }
  const numerals = old.items.map(({ numeral }) => numeral);
  return joined(
    old,
    order.map((step) => step - 1),
    numerals,
  );
}

/** Markdown lets every item be `1.`; readers then count the items. */
const isLazy = (items: readonly StepText[]): boolean =>
  items.length > 1 && items.every(({ numeral }) => numeral === items[0]!.numeral);

/** Puts the body together again. An entry of `order` is the index of an old item, or a new item. */
function joined(
  { items, gaps, form }: SplitBody,
  order: readonly (number | StepText)[],
  numerals: readonly string[],
): string {
  const numbers = new Map<number, number>();
  for (const [place, entry] of order.entries()) {
    if (typeof entry !== "number") continue;
    const [old, now] = isLazy(items) ? [entry + 1, place + 1] : [items[entry]!.numeral, numerals[place]!].map(numberIn);
    if (!numbers.has(old!)) numbers.set(old!, now!);
  }
  const word = items[0]!.lead + items[0]!.rest.slice(0, 3).replace(/[^阶段]/g, "");
  const mentions = (text: string): string => renumberMentions(text, numbers, word);
  const written = order.map((entry, place) => {
    if (typeof entry !== "number") return entry.lead + entry.numeral + entry.rest;
    const { lead, numeral, rest } = items[entry]!;
    const text = withParts(mentions(rest), numeral, numerals[place]!);
    return lead + numerals[place] + (form === "list" ? indented(text, numerals[place]!.length - numeral.length) : text);
  });
  return gaps.map((gap, place) => mentions(gap) + (written[place] ?? "")).join("");
}

/** The parts of step 3 are 3.1 and 3.2. */
function withParts(text: string, old: string, now: string): string {
  if (old === now) return text;
  const part = new RegExp(
    String.raw`(?<=[\r\n][ \t]*(?:#+ +|[-*] +)?(?:\*\*)?)${numberIn(old)}(?=\.[1-9][ .:：])`,
    "g",
  );
  return text.includes(`${numberIn(old)}.1`) ? text.replace(part, String(numberIn(now))) : text;
}

/** An item's further lines must stay under its text when `9.` becomes `10.`. */
function indented(text: string, by: number): string {
  if (by === 0) return text;
  return text.replace(/(?<=[\r\n]) {3,}(?=\S)/g, (spaces) => " ".repeat(Math.max(3, spaces.length + by)));
}

/** A step written in its neighbour's manner. */
function newItem(model: StepText, form: Outline["form"], numeral: string, text: string, newline: string): StepText {
  const [first = "", ...more] = linesOf(text.replace(/^\s*\d{1,2}[.)、] /, ""));
  if (form === "list") {
    const mark = numeral && /^[.)、．）][^\S\r\n]*/.exec(model.rest)![0];
    const indent = " ".repeat((model.lead + numeral + mark).length);
    const lines = more.map((line) => (line.trim() ? indent + line : ""));
    return { lead: model.lead, numeral, rest: [mark + first, ...lines].join(newline) };
  }
  const marker = numeral && MARKER.exec((model.lead + model.numeral + model.rest).trimStart())![0];
  const mark = marker.slice(model.lead.trimStart().length + model.numeral.length);
  const closing = marker.split("**").length === 2 ? "**" : "";
  const sentence = first.split(/(?<=[.:;])\s|[。：；]/)[0]!;
  const title = shortened(sentence.replace(/[.:;]$/, ""));
  const below = title.length < sentence.length - 1 ? first : first.slice(sentence.length).replace(/^[。：；\s]+/, "");
  const prose = linesOf([below, ...more].join("\n")).join(newline);
  const spacing = /^[^\r\n]*(?:\r\n|\n|\r(?!\n))\S/.test(model.rest) ? newline : newline + newline;
  return { lead: model.lead, numeral, rest: mark + title + closing + (prose && spacing + prose) };
}

function shortened(title: string): string {
  return title.length <= TITLE_CHARACTERS ? title : title.slice(0, TITLE_CHARACTERS).replace(/\s+\S*$|`[^`]*$/, "");
}

/** Adds a sentence: to the line of a one-line step, and otherwise as a paragraph at its end. */
export function extendStep(body: string, { steps, sections, form }: Outline, number: number, text: string): string {
  const step: Step | undefined = steps[number - 1];
  if (!step) throw new PatchError(messages.noStep({ step: number, count: steps.length }));
  const workflow = sections.find(({ role, depth }) => role === "workflow" && depth > 1);
  const end = lastLineEnd(body, form === "whole" && workflow ? workflow.end : step.end);
  const source = body.slice(lineStart(body, step.start), end);
  const newline = newlineAt(body, step.start);
  const sentence = oneLine(text);
  const added = (): string => {
    if (form !== "list") return newline + newline + sentence;
    const indent = " ".repeat(/^\s*\d*.[^\S\r\n]*/.exec(source)![0].length);
    if (/[\r\n]/.test(source)) return newline + newline + indent + sentence;
    if (/[.!?:\s。！？：]\**$/.test(source)) return /[\s。！？：]$/.test(source) ? sentence : ` ${sentence}`;
    return (isChineseProse(sentence) ? "。" : ". ") + sentence;
  };
  return body.slice(0, end) + added() + body.slice(end);
}
