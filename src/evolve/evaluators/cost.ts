import { join } from "node:path";
import { invalid } from "../../base/errors.js";
import { readJsonIfIntact, writeAtomically } from "../../base/files.js";
import { describeCost, tokensIn } from "../../models/budget.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { TrialOptions } from "../trials/session.js";
import { type Agent, openAgent } from "./agents.js";
import type { AgentEvaluator, AgentTrials, Graded, TokenCount } from "./evaluator.js";
import { messages } from "./messages.js";

/** About the fewest runs that show a clear gain, with the regression screen. */
const RUNS_FOR_A_VERDICT = 24;

const costFile = (home: string, agent: string): string => join(home, "cache", "run-tokens", agent);

/** The mean of the agent's latest runs: in a real project they cost many times the guess. */
function usualTokens(home: string, agent: Agent): number {
  return Number(readJsonIfIntact(costFile(home, agent.name))) || agent.guessedTokens;
}

/** What verifying one change would cost. It throws if the agent cannot do tasks here. */
export async function estimateTrials(
  workspace: Workspace,
  choice: AgentEvaluator,
): Promise<{ readonly with: string; readonly tokens: number; readonly runs: number }> {
  const agent = await openAgent(workspace, choice.agent);
  return {
    with: agent.title,
    tokens: usualTokens(workspace.home, agent) * RUNS_FOR_A_VERDICT,
    runs: RUNS_FOR_A_VERDICT,
  };
}

/** A task by itself, or with what a judge should check. */
export type GivenTask = string | { readonly task: string; readonly assertions: readonly string[] };

export interface GivenOptions extends Omit<TrialOptions, "budget"> {
  /** A number counts runs. Text, such as `600k` or `2usd`, caps an agent's tokens. */
  readonly budget?: number | string;
  readonly tasks?: readonly GivenTask[];
}

export type Capped<Options> = Omit<Options, "budget" | "tasks" | "evaluator"> & TrialOptions & { tasks?: string[] };

/** Runs trials under one cap. If an agent does them, it tells what they cost, however they end. */
export async function underCap<Options extends GivenOptions, Result>(
  workspace: Workspace,
  options: Options,
  work: (options: Capped<Options>) => Promise<Result>,
): Promise<Result & { readonly tokens?: number }> {
  const { evaluator, budget, tasks = [] } = options;
  const [runs, amount] = typeof budget === "string" ? [undefined, budget] : [budget, undefined];
  const texts = options.tasks?.map((given) => (typeof given === "string" ? given : given.task));
  const plain = { ...options, budget: runs, tasks: texts };
  if (typeof evaluator !== "object") {
    if (amount === undefined) return (await work(plain)) as Result & object;
    throw invalid(messages.budgetInRuns());
  }
  const tokens = { cap: tokensIn(amount, workspace.settings), spent: 0 };
  const cases = tasks.flatMap((given) =>
    typeof given === "string" ? [] : { prompt: given.task, assertions: [...given.assertions], expected: "", files: [] },
  );
  const agent: AgentTrials = { ...evaluator, tokens, cases };
  try {
    return { ...(await work({ ...plain, evaluator: agent })), tokens: tokens.spent };
  } finally {
    const [spent, cap] = [tokens.spent, tokens.cap].map((count) => describeCost(count, workspace.settings));
    workspace.notice(messages.cost({ spent, cap }));
  }
}

/** Counts the tokens of an agent's runs, and from them how many more will fit. */
export class Meter {
  readonly #tokens: TokenCount;
  readonly #usual: number;
  readonly #file: string;
  readonly #ended = { runs: 0, paidRuns: 0, tokens: 0 };

  constructor(tokens: TokenCount, home: string, agent: Agent) {
    this.#tokens = tokens;
    this.#usual = usualTokens(home, agent);
    this.#file = costFile(home, agent.name);
  }

  get #perRun(): number {
    return Math.ceil(this.#ended.tokens / this.#ended.paidRuns) || this.#usual;
  }

  /** Those that have ended included. */
  get affordableRuns(): number {
    return this.#ended.runs + Math.floor((this.#tokens.cap - this.#tokens.spent) / this.#perRun);
  }

  /** `pay` without a number is for a call that told no cost, and may have had the usual one. */
  async count(run: (pay: (tokens?: number) => void) => Promise<Graded>): Promise<Graded> {
    let tokens = 0;
    try {
      const { score, work } = await run((paid = this.#perRun) => {
        tokens += paid;
      });
      return { score, work: { ...work, tokens } };
    } finally {
      this.#ended.runs++;
      if (tokens > 0) this.#ended.paidRuns++;
      this.#ended.tokens += tokens;
      this.#tokens.spent += tokens;
      writeAtomically(this.#file, String(this.#perRun), { durable: false });
    }
  }
}
