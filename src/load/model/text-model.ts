import { lowerBound } from "../keywords/postings.js";
import { extend, isUnspaced, runsOf, termOf } from "../keywords/terms.js";

// A linear model over hashed words. Each weight is one 32-bit number: 19 bits of its feature's hash, 5 of its output,
// and 8 of its value. They are sorted, so a feature's weights lie together.

const HASH_SHIFT = 13;
const OUTPUT_SHIFT = 8;
const OUTPUT_MASK = 31;
/** What one step of an 8-bit weight is worth. */
export const WEIGHT_STEP = 1 / 8;
const MOST_UNITS = 160;

export interface TextModel {
  readonly biases: readonly number[];
  /** Base64 of the packed weights. */
  readonly weights: string;
}

/** The words of a text and their pairs, grammar included. Features of another `field` never meet these. */
export function featuresOf(text: string, field = ""): number[] {
  const units = runsOf(text)
    .flatMap((run) => (isUnspaced(run) ? [...run] : run.toLowerCase()))
    .slice(0, MOST_UNITS);
  const features = new Set<number>();
  let before = extend(0, `${field}^`);
  for (const unit of units) {
    const own = extend(termOf(/^\d/.test(unit) ? "0" : unit), `${field} `);
    features.add(own >>> HASH_SHIFT).add(Math.imul(Math.imul(before, 31) ^ own, 0x9e3779b1) >>> HASH_SHIFT);
    before = own;
  }
  return [...features];
}

/** A term has 30 bits. */
export const featureOfTerm = (term: number): number => term >>> (HASH_SHIFT - 2);

export const packWeight = (feature: number, output: number, steps: number): number =>
  ((feature << HASH_SHIFT) | (output << OUTPUT_SHIFT) | (steps & 255)) >>> 0;

/** What each feature counts for in a text that has so many. */
export const featureValue = (count: number): number => 1 / Math.sqrt(count + 4);

const decoded = new WeakMap<TextModel, Uint32Array>();

/** The log-odds of each output. */
export function predict(model: TextModel, features: readonly number[]): number[] {
  if (!decoded.has(model))
    decoded.set(model, new Uint32Array(new Uint8Array(Buffer.from(model.weights, "base64")).buffer));
  const weights = decoded.get(model)!;
  const odds = [...model.biases];
  const value = featureValue(features.length) * WEIGHT_STEP;
  for (const feature of features) {
    let at = lowerBound(weights, packWeight(feature, 0, 0));
    for (; at < weights.length && weights[at]! >>> HASH_SHIFT === feature; at++) {
      odds[(weights[at]! >>> OUTPUT_SHIFT) & OUTPUT_MASK]! += value * ((weights[at]! << 24) >> 24);
    }
  }
  return odds;
}
