import type { Message } from "../../base/messages/message.js";
import { estimateTokens } from "../../base/tokens.js";
import { skillFileOf, textOf } from "../../library/read-skill.js";
import type { Advisor } from "../../models/advisor.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Version } from "../gate/options.js";
import { addedLines, changedFiles, differenceOf, type FolderDiff } from "../register/difference.js";
import type { Proposal } from "../register/proposals.js";
import { type Case, findCases, questionForCases, type Sources, sourcesOf, variationsOf } from "./cases.js";
import { excerptsOf } from "./excerpt.js";
import { messages } from "./messages.js";

export interface StepPlan {
  /** Why no step can be replayed, if none can. */
  readonly obstacle?: Message;
  readonly sources: Sources;
  readonly texts: Record<Version, string>;
  /** The gate's moments, which the patch was not written from. None until the cases are written. */
  readonly variations: readonly Case[];
  /** The recorded moments of this proposal's mistakes. */
  readonly mistakes: readonly Case[];
  /** Moments that went well, and the mistakes of earlier proposals. */
  readonly regressions: readonly Case[];
}

export const SCREEN_REPEATS = 2;
const MOST_REGRESSIONS = 10;

export async function planSteps(workspace: Workspace, proposal: Proposal): Promise<StepPlan> {
  const store = await workspace.store();
  const difference = await differenceOf(store, proposal);
  const sources = await sourcesOf(store, proposal, textOf(skillFileOf(difference.before)));
  const cases = await findCases(store, proposal.key);
  const isOwn = ({ taskId }: Case): boolean => sources.mistakes.some(({ id }) => id === taskId);
  const [mistakes, good] = ["mistake", "good"].map((kind) => cases.filter((each) => each.kind === kind));
  const earlier = mistakes!.filter((each) => !isOwn(each)).slice(0, MOST_REGRESSIONS / 2);
  const topic = sources.mistakes.map(({ task, correction, failure }) => correction ?? failure ?? task).join("\n");
  return {
    obstacle: obstacleIn(difference, sources),
    sources,
    texts: excerptsOf(difference, topic),
    variations: variationsOf(cases, sources),
    mistakes: mistakes!.filter(isOwn),
    regressions: [...earlier, ...good!].slice(0, MOST_REGRESSIONS),
  };
}

function obstacleIn(difference: FolderDiff, { mistakes }: Sources): Message | undefined {
  if (mistakes.length === 0) {
    return messages.noMistake();
  }
  // A correction is also the next turn's request, and quoting that is fine.
  const requests = mistakes
    .map(({ task }) => task.trim())
    .filter((request) => !mistakes.some(({ correction }) => correction?.includes(request)));
  const added = changedFiles(difference)
    .flatMap(({ before, after }) => addedLines(textOf(before), textOf(after)))
    .filter((line) => line.trim() && !line.startsWith("#"));
  const quotesRequest = (line: string): boolean =>
    requests.some((request) => plainQuotes(line).includes(plainQuotes(`"${request}"`)));
  const isPasted = added.length > 0 && added.every(quotesRequest);
  return isPasted ? messages.onlyAnswers() : undefined;
}

const plainQuotes = (text: string): string => text.replace(/['`“”‘’「」]/g, '"');

/** A question's own wording and schema. */
const FRAME_TOKENS = 180;
/** A moment with an action, or with what is right. */
const MOMENT_TOKENS = 110;

/** The tokens of a verification that ends after so many variations. */
export function tokensFor(plan: StepPlan, { overhead }: Advisor, variations: number): number {
  const call = overhead + FRAME_TOKENS;
  const screened = Math.max(plan.mistakes.length + plan.regressions.length, MOST_REGRESSIONS * 0.7);
  const writing = call + estimateTokens(questionForCases(plan.sources)) + (variations + screened) * MOMENT_TOKENS;
  const pair = 2 * call + estimateTokens(plan.texts.current) + estimateTokens(plan.texts.candidate);
  const actions = 2 * (variations + SCREEN_REPEATS * screened) * MOMENT_TOKENS;
  const judging = call + actions / 2;
  const tokens = (plan.variations.length > 0 ? 0 : writing) + (variations + SCREEN_REPEATS) * pair + actions + judging;
  return Math.ceil(tokens / 100) * 100;
}
