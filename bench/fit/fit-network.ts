import { seededRandom } from "../../src/base/random.js";
import type { Input } from "../../src/load/model/inputs.js";
import { type Network, squash } from "../../src/load/model/network.js";
import { shuffled } from "../support/data.js";

/** One request's candidates, with how good each answer would be, from 0 to 1. */
export interface Sample {
  readonly rows: readonly Float32Array[];
  /** Log-odds that are given, and that the network adds to. */
  readonly offsets?: readonly number[];
  readonly merits: readonly number[];
  readonly meritOfNothing: number;
  readonly weight: number;
}

const UNITS = 24;
const EPOCHS = 14;
const BATCH = 32;
const RATE = 0.008;
const DECAY = 0.01;

/**
 * Fits a softmax over each sample's candidates and "nothing", by Adam. Weights of evidence are kept from going negative,
 * so more evidence never lowers a skill. With `offsets`, only what the evidence adds to the network's word counts.
 */
export function fitNetwork(samples: readonly Sample[], inputs: readonly Input[]): Network {
  const random = seededRandom(1);
  const width = inputs.length;
  const { means, spreads } = statisticsOf(samples, width);
  // Row 0 is the linear model and the others are the units. Each has its weights, its bias and its output's weight.
  const stride = width + 2;
  const [BIAS, OUTPUT] = [width, width + 1];
  const mustRise = (at: number): boolean => at % stride === OUTPUT || inputs[at % stride]?.channel !== undefined;
  const weights = Float64Array.from({ length: (UNITS + 1) * stride }, (_, at) =>
    at < stride ? 0 : at % stride === OUTPUT ? 0.5 : mustRise(at) ? 0.15 * random() : 0.6 * (random() - 0.5),
  );
  const [gradient, momentum, energy] = [0, 1, 2].map(() => new Float64Array(weights.length)) as Float64Array[];
  const standard = (row: Float32Array): Float32Array => row.map((value, at) => (value - means[at]!) / spreads[at]!);
  const blank = (row: Float32Array): Float32Array => row.map((value, at) => (inputs[at]!.channel ? 0 : value));
  const prepared = samples.map((sample) => ({
    ...sample,
    rows: sample.rows.map(standard),
    blanks: sample.offsets && sample.rows.map((row) => standard(blank(row))),
  }));

  function forward(row: Float32Array): { odds: number; sums: number[] } {
    const sums: number[] = [];
    let odds = 0;
    for (let start = 0; start < weights.length; start += stride) {
      let sum = weights[start + BIAS]!;
      for (let at = 0; at < width; at++) sum += weights[start + at]! * row[at]!;
      odds += start === 0 ? sum : weights[start + OUTPUT]! * squash(sum);
      sums.push(sum);
    }
    return { odds, sums };
  }

  function backward(row: Float32Array, sums: readonly number[], error: number): void {
    for (const [unit, sum] of sums.entries()) {
      const start = unit * stride;
      const share = unit === 0 ? error : (error * weights[start + OUTPUT]!) / (1 + Math.abs(sum)) ** 2;
      gradient![start + OUTPUT]! += error * squash(sum);
      gradient![start + BIAS]! += share;
      for (let at = 0; at < width; at++) gradient![start + at]! += share * row[at]!;
    }
  }

  function learn({ rows, blanks, offsets, merits, meritOfNothing, weight }: (typeof prepared)[number]): void {
    const [passes, without] = [rows.map(forward), blanks?.map(forward)];
    const masses = passes.map(({ odds }, at) => Math.exp(odds + (offsets?.[at] ?? 0) - (without?.[at]?.odds ?? 0)));
    const all = masses.reduce((sum, mass) => sum + mass, 1);
    const good = masses.reduce((sum, mass, at) => sum + mass * merits[at]!, meritOfNothing);
    for (const [at, mass] of masses.entries()) {
      const error = weight * mass * (1 / all - merits[at]! / good);
      if (Math.abs(error) < 1e-4) continue;
      backward(rows[at]!, passes[at]!.sums, error);
      if (without) backward(blanks![at]!, without[at]!.sums, -error);
    }
  }

  let seen = 0;
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const sample of shuffled(prepared, random)) {
      learn(sample);
      if (++seen % BATCH > 0) continue;
      const rate = RATE * Math.min(seen / 3_000, 1 - seen / (EPOCHS * samples.length));
      for (const [at, slope] of gradient!.entries()) {
        momentum![at] = 0.9 * momentum![at]! + 0.1 * slope;
        energy![at] = 0.99 * energy![at]! + 0.01 * slope ** 2;
        const next = weights[at]! - rate * (momentum![at]! / (Math.sqrt(energy![at]!) + 1e-6) + DECAY * weights[at]!);
        weights[at] = mustRise(at) ? Math.max(0, next) : next;
      }
      gradient!.fill(0);
    }
  }

  const rounded = (value: number): number => Number(value.toFixed(3));
  const [linear, ...units] = Array.from({ length: UNITS + 1 }, (_, unit) => {
    const own = means.map((_, at) => weights[unit * stride + at]! / spreads[at]!);
    const bias = own.reduce((sum, weight, at) => sum - weight * means[at]!, weights[unit * stride + BIAS]!);
    return { bias: rounded(bias), weights: own.map(rounded), output: rounded(weights[unit * stride + OUTPUT]!) };
  });
  return { bias: linear!.bias, direct: linear!.weights, units: units.filter(({ output }) => output > 0) };
}

/** An input that never varies gets an endless spread, and so no weight. */
function statisticsOf(samples: readonly Sample[], width: number): { means: number[]; spreads: number[] } {
  const rows = samples.flatMap((sample) => sample.rows);
  const meanOf = (value: (row: Float32Array) => number): number =>
    rows.reduce((sum, row) => sum + value(row), 0) / rows.length;
  const means = Array.from({ length: width }, (_, at) => meanOf((row) => row[at]!));
  const spreads = means.map((mean, at) => Math.sqrt(meanOf((row) => (row[at]! - mean) ** 2)));
  return {
    means,
    spreads: spreads.map((spread) => (spread < 1e-6 ? Number.POSITIVE_INFINITY : Math.max(spread, 0.05))),
  };
}
