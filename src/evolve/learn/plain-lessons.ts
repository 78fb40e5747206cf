import { bilingual, isChineseProse } from "../../base/chinese.js";
import { groupBy } from "../../base/collections.js";
import { looksEnvironmental } from "../../records/outages.js";
import { keyName } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { PatchTarget } from "../generate/target.js";
import { sentence } from "../generate/wording.js";
import { repairSuggestion } from "../hints/hints.js";
import { isSameLesson, lessonOf } from "../hints/lesson.js";
import { failureOf } from "../observe/experience.js";
import type { Command } from "./commands.js";
import { type Change, opening } from "./lead.js";
import { messages } from "./messages.js";
import type { Moment } from "./moments.js";
import { ruleFor } from "./recoveries.js";

// Lessons that repeat so plainly that they are drafted with no model.

const LONGEST_RULE = 240;
/** Words that make a rule of what is said once. "Always" and "never" are as often said of the matter at hand. */
const STANDING = bilingual(
  /(?:^|[.!,;:] )(?:from now on|going forward|in (?:the )?future|next time)\b/,
  /以后(?:都|请|要|别|不要|记得|一律|先)|今后|下次/,
);

/** What the user said twice, or once as a standing rule. */
export function repeatedRules({ settings }: Workspace, moments: readonly Moment[], target?: PatchTarget): Change[] {
  let left = moments.flatMap(({ task, said }) => {
    const isUsable = said && (task.correction || STANDING.test(said)) && !looksEnvironmental(said);
    return isUsable ? { task, said, ...lessonOf(said) } : [];
  });
  const changes: Change[] = [];
  for (const own of left.toSorted((one, other) => one.said.length - other.said.length)) {
    const same = left.filter((other) => other === own || isSameLesson(own, other, settings.correctionSimilarity));
    const isStanding = STANDING.test(own.said) && own.task.correction !== undefined;
    const isRule = same.length >= settings.correctionRepeats || isStanding;
    if (!own.rule || own.rule.length > LONGEST_RULE || !same.includes(own) || !isRule) continue;
    left = left.filter((other) => !same.includes(other));
    const why = same.length > 1 ? messages.saidOften({ count: same.length }) : messages.madeRule();
    const suggestion = { origin: "correction", rootCause: "missing-knowledge", summary: why, idea: "" } as const;
    const repair =
      target && repairSuggestion(target, { ...suggestion, words: own.rule, failures: [failureOf(own.task)] });
    const quotes = same.map(({ said }) => opening(said));
    changes.push(target ? { why, quotes, patches: repair?.patches } : { why, quotes, line: sentence(own.rule) });
  }
  return changes;
}

/** A skill that serves every project takes no rule about one project's tests, or about a command that it never names. */
function isBusinessOf({ key, text }: PatchTarget, { head, role }: Command): boolean {
  return key !== keyName(key) || (role === "work" && head.split(" ").every((word) => text.includes(word)));
}

/** Errors that the agent met in several conversations, and got past in one way. */
export function repeatedRemedies(
  { settings }: Workspace,
  moments: readonly Moment[],
  inUse: PatchTarget | undefined,
  hasProject: boolean,
): Change[] {
  const recoveries = moments.flatMap((moment) => moment.recoveries).filter(({ remedy, error }) => remedy && error);
  return [...groupBy(recoveries, ({ remedy }) => remedy!.key).values()].flatMap((same): Change | [] => {
    const count = new Set(same.map(({ task }) => task.session ?? task.id)).size;
    const latest = same.at(-1)!;
    const { wrong, right } = latest.remedy!;
    if (count < settings.minFailures || /[`\n]/.test(wrong + right) || right.length > LONGEST_RULE) return [];
    const target = inUse && (!hasProject || isBusinessOf(inUse, latest.command)) ? inUse : undefined;
    const text = ruleFor(latest, target?.chinese ?? isChineseProse(latest.task.task));
    const why = messages.recovered({ count });
    const quotes = same.flatMap(({ error, after }) => [error, opening(after.at(-1)!.input!, 120)]);
    return target ? { why, quotes, patches: [{ kind: "add-error-rule", text }] } : { why, quotes, line: text };
  });
}
