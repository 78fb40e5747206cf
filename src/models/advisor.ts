import { join } from "node:path";
import { invalid } from "../base/errors.js";
import { readTextIfPresent, writeAtomically } from "../base/files.js";
import { contentHash } from "../base/hash.js";
import { onPath } from "../base/processes.js";
import { redact } from "../base/redact.js";
import type { Environment } from "../base/settings/environment.js";
import { estimateTokens } from "../base/tokens.js";
import { hostsWith } from "../hosts/registry.js";
import { type Ask, type Call, callHost, callModel } from "./ask.js";
import { Budget } from "./budget.js";
import { openLanguageModel } from "./language-model.js";
import { messages } from "./spending-messages.js";

/** Whoever answers our questions: a language model, a coding agent run headless, or the agent that called us. */
export interface Advisor {
  readonly name: string;
  /** It throws `Unanswered` if the question was handed to the calling agent, and `OverBudget` at a cap. */
  readonly ask: Ask;
  /** The same advisor under a further cap, with a count of its own. */
  within(tokens: number): Advisor;
  /** The tokens that each call costs beside the question and its answer. */
  readonly overhead: number;
  /** The tokens of all calls so far: as the provider reports them, or else estimated. */
  readonly spent: number;
  /** Whether it is the calling agent, for which each question that depends on an answer takes a further round. */
  readonly isCaller?: boolean;
  /** The questions that wait for the calling agent. */
  readonly questions: readonly HandedQuestion[];
}

export interface HandedQuestion {
  readonly id: string;
  readonly prompt: string;
}

/** The work that needs this answer is done by a later call, which brings it. */
export class Unanswered extends Error {
  override readonly name = "Unanswered";
}

/** A guess at a coding agent's own instructions. */
const HOST_OVERHEAD_TOKENS = 6_000;
const USUAL_ANSWER_TOKENS = 500;
const LONGEST_ANSWER_TOKENS = 8_000;

/** `named` is a coding agent, `model`, or `caller`. Any other word takes the `model` setting's, or an agent on the PATH. */
export async function openAdvisor(
  environment: Environment,
  named = environment.settings.reflectWith,
): Promise<Advisor> {
  const { settings, variables } = environment;
  if (named === "caller") return callingAgent(environment.home);
  const seconds = settings.reflectionSeconds;
  const hosts = hostsWith("headless");
  const wanted = hosts.find(({ name }) => name === named);
  const model = wanted ? undefined : await openLanguageModel(environment);
  if (model) return metered({ name: settings.model, overhead: 0, questions: [] }, callModel(model, seconds * 1_000));
  const host = (wanted ? [wanted] : hosts).find(({ name }) => onPath(name, variables).length > 0);
  if (host && named !== "model") {
    const about = { name: host.title, overhead: host.headless.overhead ?? HOST_OVERHEAD_TOKENS, questions: [] };
    return metered(about, callHost(host.name, variables, seconds));
  }
  if (named === "model") throw invalid(messages.needsModel());
  throw invalid(messages.needsAgent({ agents: (wanted ? [wanted] : hosts).map(({ title }) => title) }));
}

function metered(about: Omit<Advisor, "ask" | "within" | "spent">, call: Call, cap = Infinity): Advisor {
  const budget = new Budget(cap);
  const counted: Call = (prompt, signal, longest = LONGEST_ANSWER_TOKENS) => {
    const asked = about.overhead + estimateTokens(prompt);
    const room = Math.min(longest, budget.left - asked);
    // The calling agent gets many questions at once, and room held for all their answers would crowd some out.
    return budget.spend(asked + (about.isCaller ? 0 : USUAL_ANSWER_TOKENS), async () => {
      const { text, tokens } = await call(prompt, signal, room);
      return { text, tokens: tokens ?? asked + estimateTokens(text) };
    });
  };
  return {
    ...about,
    ask: async (prompt, signal) => (await counted(prompt, signal)).text,
    within: (tokens) => metered(about, counted, tokens),
    get spent(): number {
      return budget.spent;
    },
  };
}

const answerFile = (home: string, id: string): string => join(home, "answers", id);

/** A question's id is the hash of its text, so the same call, made again, finds the answers that it asked for. */
function callingAgent(home: string): Advisor {
  const questions: HandedQuestion[] = [];
  const call: Call = async (prompt) => {
    const id = contentHash(prompt);
    const answer = readTextIfPresent(answerFile(home, id));
    if (answer !== undefined) return { text: answer };
    if (!questions.some((question) => question.id === id)) questions.push({ id, prompt });
    throw new Unanswered();
  };
  return metered({ name: "the calling agent", overhead: 0, isCaller: true, questions }, call);
}

/** Keeps the calling agent's answers, by their questions' ids. They are checked when the question is asked again. */
export function keepAnswers(home: string, answers: Readonly<Record<string, unknown>>): void {
  for (const [id, answer] of Object.entries(answers)) {
    if (!/^[\da-f]{16}$/.test(id)) throw invalid(messages.noQuestion({ id }));
    writeAtomically(answerFile(home, id), redact(typeof answer === "string" ? answer : JSON.stringify(answer)));
  }
}

/** The work's result, or nothing while one of its questions waits for the calling agent. */
export async function unlessWaiting<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Unanswered) return undefined;
    throw error;
  }
}
