import type { OutlinedTask } from "../../records/outlined-tasks.js";

/** Why tasks failed. Only the first three lead to a patch; an uncovered task leads to a new skill. */
export type RootCause =
  "missing-step" | "wrong-order" | "missing-knowledge" | "hallucination" | "environment" | "uncovered-task" | "unknown";

const HALLUCINATION =
  /hallucinat|fabricat|confabulat|\binvent(?:ed|ing|s)\b|\bmade[ -]up\b|\bimaginary\b|\bficti(?:tious|onal)\b|\bnon-?existent (?:tool|function|api|command)|\b(?:unknown|no such) tool\b|\b(?:tool|function)\b.{0,60}\bdoes(?: not|n't) exist|幻觉|编造|捏造|虚构|杜撰|臆造|瞎编|不存在的(?:工具|函数|接口|命令)/i;

/** Tried in this order on a record's own `root_cause`. */
const WORDINGS: readonly (readonly [RootCause, RegExp])[] = [
  ["hallucination", HALLUCINATION],
  ["missing-knowledge", /knowledge|知识/i],
  [
    "wrong-order",
    /(?:wrong|incorrect|bad|out.of|step).order|order(?:ing)? (?:of|is|was|error)|^\W*order|too (?:early|late)|swapped|reversed|顺序|颠倒|先后/i,
  ],
  [
    "missing-step",
    /missing.step|\b(?:missing|no|lacks?|without|skip\w*|omit\w*|forg[eo]t\w*)\b.*\bstep|step\b.*\b(?:missing|skipped|absent)|[缺少漏没].*(?:步|环节)|步骤(?:缺失|遗漏)/i,
  ],
  [
    "missing-knowledge",
    /\b(?:did|does)(?: not|n't) (?:know|say|mention)|unaware|outdated|不知道|不了解|不清楚|未说明|过时/i,
  ],
  [
    "missing-step",
    /\b(?:missing|skip\w*|omit\w*|forg[eo]t\w*|lacks?|never (?:ran|runs|called))\b|缺少|缺失|遗漏|漏了|跳过|忘/i,
  ],
];

/** The cause that a failure tells by itself, before it is compared with any other. */
export function statedCause({ environmental, rootCause, failure, outline }: OutlinedTask): RootCause {
  if (environmental) return "environment";
  if (rootCause) return WORDINGS.find(([, wording]) => wording.test(rootCause.slice(0, 500)))?.[0] ?? "unknown";
  const isMadeUp = [failure, outline.error].some((text) => text && HALLUCINATION.test(text.slice(0, 500)));
  return isMadeUp ? "hallucination" : "unknown";
}

export const isPatchable = (cause: RootCause): boolean => cause !== "environment" && cause !== "hallucination";
