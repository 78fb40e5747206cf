import { purposeOf } from "../../skill/purpose.js";
import type { SkillFields } from "../../skill/skill.js";
import type { RequestParts } from "../intent/pasted.js";
import { dot } from "../vectors/arithmetic.js";
import type { VectorSpace } from "../vectors/vector-space.js";
import { fitted } from "./fitted.js";
import { featuresOf, predict } from "./text-model.js";

/** The kinds of software work that routing recognises, in requests and in skills. */
// biome-ignore format: a list
export const STAGES = [
  "brainstorm", "spec", "architecture", "plan", "execute", "implement", "ui", "debug", "test", "verify", "review",
  "feedback", "refactor", "performance", "security", "docs", "git", "ci", "release", "explain", "data", "dependencies",
  "agents",
] as const;

/** After a skill's stages: whether it would serve them in any project, and whether it is about software at all. */
export const GENERAL = STAGES.length;
export const SOFTWARE = STAGES.length + 1;
export const TRAITS = STAGES.length + 2;

const SAME_MODEL = 0.98;
/** Greek to Thai, Japanese kana and Korean: the words were fitted on English and Chinese alone. */
const OTHER_SCRIPTS = /[\u0370-\u0eff\u3040-\u30ff\uac00-\ud7af]{2}/;

/** What kind of work a request asks for. All are probabilities. */
export interface Work {
  readonly stages: readonly number[];
  /** It is work enough for a written method to help. */
  readonly substantial: number;
}

export const sigmoid = (odds: number): number => 1 / (1 + Math.exp(-odds));

export function requestFeatures({ words, pasted, isAllPasted }: RequestParts): number[] {
  const shape = [`size${Math.round(Math.log2(words.length + 1))}`, /[?？]/.test(words) ? "question" : ""];
  const attached =
    pasted || isAllPasted ? ["pasted", /error|exception|fail|panic/i.test(pasted || words) && "error"] : [];
  return [...featuresOf(words), ...featuresOf([...shape, ...attached].filter(Boolean).join(" "), "shape")];
}

export function skillFeatures(skill: Pick<SkillFields, "name" | "description" | "whenToUse">): number[] {
  const { purpose } = purposeOf(skill);
  return [...featuresOf(skill.name, "name"), ...featuresOf(`${purpose.slice(0, 300)} ${skill.name}`)];
}

/** The vector counts only if it comes from the embedding model that the weights were fitted with. */
export function workOf(request: RequestParts, embedded?: { vector: Float32Array; space: VectorSpace }): Work {
  let odds = predict(fitted.requestWords, requestFeatures(request));
  const { signature, weights, biases } = fitted.requestVector;
  if (embedded?.space.width === signature.length && dot(embedded.space.signature, signature) > SAME_MODEL) {
    const trust = OTHER_SCRIPTS.test(request.words) ? 0 : 0.5;
    odds = odds.map((own, at) => trust * own + (1 - trust) * (biases[at]! + dot(embedded.vector, weights[at]!)));
  }
  return { stages: odds.slice(0, STAGES.length).map(sigmoid), substantial: sigmoid(odds[STAGES.length]!) };
}

/** In 255ths: the probability of each stage, then of `GENERAL` and `SOFTWARE`. Stages that the author names are sure. */
export function traitsOf(skill: SkillFields): Uint8Array {
  const traits = Uint8Array.from(predict(fitted.skillWords, skillFeatures(skill)), (odds) => 255 * sigmoid(odds));
  const named = STAGES.map((stage) => skill.stages.some((own) => own.toLowerCase() === stage));
  if (named.includes(true)) traits.set([...named.map((isNamed) => 255 * Number(isNamed)), 255, 255]);
  return traits;
}

export const traitsAt = (all: Uint8Array, position: number): Uint8Array =>
  all.subarray(position * TRAITS, (position + 1) * TRAITS);

/** How well the skill at `position` suits a request's stages, from 0 to 1. */
export function stageMatch(all: Uint8Array, position: number, stages: readonly number[]): number {
  let sum = 0;
  for (let stage = 0; stage < stages.length; stage++) sum += stages[stage]! * all[position * TRAITS + stage]!;
  return Math.min(1, sum / 255);
}

/** How surely the skill at `position` is for any one stage, from 0 to 1. */
export function focusOf(all: Uint8Array, position: number): number {
  let most = 0;
  for (let stage = 0; stage < GENERAL; stage++) most = Math.max(most, all[position * TRAITS + stage]!);
  return most / 255;
}
