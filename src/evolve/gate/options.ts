import { groupBy } from "../../base/collections.js";
import { invalid } from "../../base/errors.js";
import type { Text } from "../../base/messages/message.js";
import { randomSeed } from "../../base/random.js";
import { defaultSettings, definitionOf } from "../../base/settings/settings.js";
import type { TracePoint } from "./comparison.js";
import { messages } from "./messages.js";

export type Version = "current" | "candidate";

/** Earlier scores of the current version. */
export interface History {
  /** What they were measured under: the model, the agent and the checker. */
  readonly conditions: string;
  readonly scores: readonly { readonly task: string; readonly score: number }[];
}

export interface CompareOptions {
  /** Each has an equal say. */
  readonly tasks: readonly string[];
  /** Resolves to a score from 0 to 1. An error is no evidence either way. `pair` counts the pairs from 0. */
  readonly run: (version: Version, task: string, pair: number) => number | boolean | Promise<number | boolean>;
  /** The most calls of `run`. Default: 1,000. */
  readonly maxRollouts?: number;
  /** For a budget that is not in runs: asked before each pair, with the runs so far. */
  readonly mayGoOn?: (rollouts: number) => boolean;
  /** The chance of accepting a candidate that is no better. Default: 0.05. */
  readonly alpha?: number;
  /** The relative gain that the candidate must exceed, such as 0.1 for a new skill. Default: 0. */
  readonly minLift?: number;
  /** A gain too small to go on looking for while the versions are level. Default: 0.05. */
  readonly minGain?: number;
  /** The most calls of `run` at once. Default: 1. */
  readonly concurrency?: number;
  /** What `run` measures under now. */
  readonly conditions?: string;
  /** Tells which tasks are worth drawing, if its conditions are these. It never stands in for a run. */
  readonly history?: History;
  /** Fixes the order in which tasks are drawn. */
  readonly seed?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (point: TracePoint) => void;
}

type Defaulted = "maxRollouts" | "alpha" | "minLift" | "minGain" | "concurrency" | "seed";
export type CheckedOptions = CompareOptions & Required<Pick<CompareOptions, Defaulted>>;

/** The settings whose limits each option shares. */
const LIKE = { alpha: "gateAlpha", minLift: "minLift", minGain: "minGain", concurrency: "trialConcurrency" } as const;

export function checkOptions(options: CompareOptions): CheckedOptions {
  const { tasks, run, maxRollouts = defaultSettings.maxRollouts, seed = randomSeed() } = options;
  const {
    alpha = defaultSettings.gateAlpha,
    minLift = 0,
    minGain = defaultSettings.minGain,
    concurrency = 1,
  } = options;
  const checked = { ...options, maxRollouts, alpha, minLift, minGain, concurrency, seed };
  const refuse = (option: string, expected: Text): never => {
    throw invalid(messages.badOption({ option, expected }));
  };
  if (!Array.isArray(tasks)) refuse("tasks", messages.strings());
  if (typeof run !== "function") refuse("run", messages.function());
  if (!(maxRollouts >= 0)) refuse("maxRollouts", messages.count());
  for (const name of Object.keys(LIKE) as (keyof typeof LIKE)[]) {
    const { accepts, expected } = definitionOf(LIKE[name])!;
    if (!accepts(checked[name])) refuse(name, expected());
  }
  if (options.history?.scores.some(({ score }) => !isScore(score))) refuse("history", messages.history());
  return checked;
}

/** The usable history of each task. */
export function earlierScores({ tasks, history, conditions }: CompareOptions): number[][] {
  const byTask = groupBy(conditions && history?.conditions === conditions ? history.scores : [], ({ task }) => task);
  return tasks.map((task) => byTask.get(task)?.map(({ score }) => score) ?? []);
}

export const isScore = (value: unknown): value is number => typeof value === "number" && value >= 0 && value <= 1;
