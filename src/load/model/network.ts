import { dot } from "../vectors/arithmetic.js";

/** A linear model with one small hidden layer beside it. */
export interface Network {
  readonly bias: number;
  readonly direct: readonly number[];
  readonly units: readonly { readonly bias: number; readonly weights: readonly number[]; readonly output: number }[];
}

export const squash = (sum: number): number => sum / (1 + Math.abs(sum));

export function evaluate({ bias, direct, units }: Network, inputs: ArrayLike<number>): number {
  let odds = bias + dot(direct, inputs);
  for (const unit of units) odds += unit.output * squash(unit.bias + dot(unit.weights, inputs));
  return odds;
}
