import { seededRandom } from "../../src/base/random.js";
import { isUnspaced, runsOf, termSetOf, unspacedShare } from "../../src/load/keywords/terms.js";
import { sigmoid } from "../../src/load/model/stages.js";
import {
  featureOfTerm,
  featureValue,
  packWeight,
  type TextModel,
  WEIGHT_STEP,
} from "../../src/load/model/text-model.js";
import { shuffled } from "../support/data.js";

export interface TextExample {
  readonly features: readonly number[];
  readonly vector?: Float32Array;
  /** For each output, a probability, or undefined where it is not known. */
  readonly targets: readonly (number | undefined)[];
  readonly weight: number;
}

interface Row {
  readonly columns: ArrayLike<number>;
  readonly values: ArrayLike<number>;
  readonly target: number;
  readonly weight: number;
}

const EPOCHS = 8;
const VECTOR_RATE = 0.5;
const BIAS_RATE = 0.03;
/** A smaller weight is dropped, which keeps the model small. */
const LEAST_STEPS = 4;

/** Logistic regression on words. A word may move further the more its counts alone tell the classes apart (NB-SVM). */
export function fitWords(examples: readonly TextExample[], rate: number): TextModel {
  const counts = new Map<number, number>();
  for (const { features } of examples) for (const each of features) counts.set(each, (counts.get(each) ?? 0) + 1);
  const features = [...counts.keys()].filter((feature) => counts.get(feature)! > 1);
  const columnOf = new Map(features.map((feature, column) => [feature, column]));
  const inputs = examples.map((example) => {
    const columns = example.features.flatMap((feature) => columnOf.get(feature) ?? []);
    return { columns, values: columns.map(() => featureValue(example.features.length)) };
  });
  const fits = byOutput(examples, inputs).map((rows) => regress(rows, ratesOf(rows, features.length, rate)));
  const packed = fits.flatMap(({ weights }, output) =>
    features.flatMap((feature, column) => {
      const steps = Math.max(-127, Math.min(127, Math.round(weights[column]! / WEIGHT_STEP)));
      return Math.abs(steps) < LEAST_STEPS ? [] : packWeight(feature, output, steps);
    }),
  );
  return { biases: fits.map(({ bias }) => rounded(bias)), weights: encoded(packed) };
}

/** A word that is rarer than this is left out, and taken to have half of it. */
const LEAST_SHARE = 0.01;

/** The share of the texts that hold each word. A Chinese word is counted among those that are in Chinese. */
export function fitCommonness(texts: readonly string[]): TextModel {
  const bias = Math.log(LEAST_SHARE / 2);
  const packed = [false, true].flatMap((unspaced) => {
    const own = texts.filter((text) => unspacedShare(text) > 0.3 === unspaced);
    const counts = new Map<number, number>();
    for (const text of own) {
      const words = new Set(runsOf(text).filter((run) => isUnspaced(run) === unspaced));
      for (const term of termSetOf([...words].join(" "))) counts.set(term, (counts.get(term) ?? 0) + 1);
    }
    return [...counts].flatMap(([term, count]) => {
      const steps = Math.round((Math.log(count / own.length) - bias) / (WEIGHT_STEP * featureValue(1)));
      return count < Math.max(10, LEAST_SHARE * own.length) ? [] : packWeight(featureOfTerm(term), 0, steps);
    });
  });
  return { biases: [rounded(bias)], weights: encoded(packed) };
}

const encoded = (packed: readonly number[]): string =>
  Buffer.from(Uint32Array.from(packed).sort().buffer).toString("base64");

export function fitVector(examples: readonly TextExample[]): { weights: number[][]; biases: number[] } {
  const columns = [...examples[0]!.vector!.keys()];
  const inputs = examples.map(({ vector }) => ({ columns, values: vector! }));
  const rates = new Float64Array(columns.length).fill(VECTOR_RATE);
  const fits = byOutput(examples, inputs).map((rows) => regress(rows, rates));
  return {
    weights: fits.map(({ weights }) => Array.from(weights, rounded)),
    biases: fits.map(({ bias }) => rounded(bias)),
  };
}

const rounded = (value: number): number => Number(value.toFixed(2));

function byOutput(examples: readonly TextExample[], inputs: readonly Pick<Row, "columns" | "values">[]): Row[][] {
  const order = shuffled([...examples.keys()], seededRandom(1));
  return examples[0]!.targets.map((_, output) =>
    order.flatMap((at) => {
      const target = examples[at]!.targets[output];
      return target === undefined ? [] : { ...inputs[at]!, target, weight: examples[at]!.weight };
    }),
  );
}

function ratesOf(rows: readonly Row[], width: number, rate: number): Float64Array {
  const share = rows.reduce((sum, { target }) => sum + target, 0) / rows.length;
  const [inside, outside] = [new Float64Array(width).fill(0.5), new Float64Array(width).fill(0.5)];
  for (const { columns, target } of rows) {
    for (let at = 0; at < columns.length; at++) {
      inside[columns[at]!]! += target;
      outside[columns[at]!]! += ((1 - target) * share) / (1 - share);
    }
  }
  return inside.map((count, column) => rate * (0.1 + Math.abs(Math.log(count / outside[column]!))) ** 2);
}

/** Stochastic gradient descent with a rate for each column. Stopping early keeps the weights small. */
function regress(rows: readonly Row[], rates: Float64Array): { weights: Float64Array; bias: number } {
  const weights = new Float64Array(rates.length);
  let bias = -2;
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const slowing = 1 - epoch / EPOCHS;
    for (const { columns, values, target, weight } of rows) {
      let odds = bias;
      for (let at = 0; at < columns.length; at++) odds += weights[columns[at]!]! * values[at]!;
      const error = slowing * weight * (sigmoid(odds) - target);
      bias -= BIAS_RATE * error;
      for (let at = 0; at < columns.length; at++) weights[columns[at]!]! -= rates[columns[at]!]! * error * values[at]!;
    }
  }
  return { weights, bias };
}
