import { textOf } from "../base/errors.js";
import { english, type Text } from "../base/messages/message.js";
import { type Advisor, openAdvisor } from "../models/advisor.js";
import type { Examples } from "../records/examples.js";
import type { Workspace } from "../workspace/workspace.js";
import { checkExamples, keepExamples, recordsIn, type Taught } from "./answers.js";
import { messages } from "./messages.js";
import { type Question, type QuestionOptions, questionOn, questionsFor } from "./questions.js";

export interface TeachOptions extends QuestionOptions {
  /** A coding agent's name, or `model`. Default: the `reflectWith` setting's, the `model` setting's, or one on the PATH. */
  readonly with?: string;
  /** Without it, nothing is asked, and only the estimate is given. */
  readonly yes?: boolean;
  readonly signal?: AbortSignal;
}

export interface TeachResult extends Taught {
  readonly estimate: {
    readonly with: string;
    readonly skills: number;
    readonly calls: number;
    readonly tokens: number;
  };
  /** How many more skills the budget leaves for another time. */
  readonly left: number;
}

const CALLS_AT_ONCE = 3;
const FEWEST_REQUESTS = 4;

/** Has a model write example requests for the skills that lack them. Each answer is kept as it arrives. */
export async function teach(workspace: Workspace, options: TeachOptions): Promise<TeachResult> {
  const teacher = await openAdvisor(workspace, options.with);
  const { questions, left } = await questionsFor(workspace, options, teacher.overhead);
  const estimate = {
    with: teacher.name,
    skills: questions.flatMap(({ skills }) => skills).length,
    calls: questions.length,
    tokens: questions.reduce((sum, { tokens }) => sum + tokens, 0),
  };
  if (!options.yes || questions.length === 0) return { estimate, left, taught: [], problems: [] };
  const result = await askAll(workspace, teacher, questions, options.budget - estimate.tokens, options.signal);
  // Otherwise the next prompt would wait for the examples to be embedded.
  if (result.taught.length > 0) await workspace.router.index();
  return { estimate, left, ...result };
}

/** A skill whose answer is unusable is asked about once more, while `spare` tokens last. A failed call ends it all. */
async function askAll(
  workspace: Workspace,
  { ask, overhead }: Advisor,
  questions: readonly Question[],
  spare: number,
  signal?: AbortSignal,
): Promise<Taught> {
  const snapshot = await workspace.catalog.current();
  const waiting = [...questions];
  const total = questions.flatMap(({ skills }) => skills).length;
  const taught: Taught["taught"][number][] = [];
  const problems = new Map<string, Text>();
  const report = (problem: Text): void => void problems.set(english(problem), problem);
  let unspent = spare;

  async function answer(question: Question): Promise<void> {
    const { examples } = checkExamples(snapshot, recordsIn(await ask(question.prompt, signal)));
    const usable = examples.filter((each) => question.skills.includes(each.skill) && isComplete(each));
    taught.push(...(await keepExamples(workspace, usable, false)));
    workspace.progress({ activity: messages.teaching(), done: taught.length, total });
    const missing = question.skills.filter((name) => !usable.some(({ skill }) => skill === name));
    if (missing.length === 0) return;
    const retry = await questionOn(workspace, missing.map(snapshot.get), overhead);
    if (questions.includes(question) && retry.tokens <= unspent && problems.size === 0) {
      unspent -= retry.tokens;
      waiting.unshift(retry);
    } else report(messages.unusableAnswer({ skills: missing }));
  }

  async function work(): Promise<void> {
    try {
      for (let question = waiting.shift(); question; question = waiting.shift()) await answer(question);
    } catch (error) {
      waiting.length = 0;
      report(textOf(error));
    }
  }
  await Promise.all(Array.from({ length: CALLS_AT_ONCE }, work));
  signal?.throwIfAborted();
  return { taught, problems: [...problems.values()] };
}

function isComplete({ requests }: Examples): boolean {
  const languages = new Set(requests.map((request) => /\p{Script=Han}/u.test(request)));
  return requests.length >= FEWEST_REQUESTS && languages.size === 2;
}
