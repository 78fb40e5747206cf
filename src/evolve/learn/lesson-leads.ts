import { z } from "zod";
import { bilingual, isChineseProse } from "../../base/chinese.js";
import { groupBy } from "../../base/collections.js";
import { tryOr } from "../../base/errors.js";
import { english } from "../../base/messages/message.js";
import { brief } from "../../base/text.js";
import { looksEnvironmental } from "../../records/outages.js";
import type { Task } from "../../records/task.js";
import { patchSchema } from "../../skill/patch/patch.js";
import { keyName } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { line } from "../generate/new-skill.js";
import { type PatchTarget, readTarget } from "../generate/target.js";
import { sentence } from "../generate/wording.js";
import { repairSuggestion } from "../hints/hints.js";
import { isSameLesson, lessonOf } from "../hints/lesson.js";
import { failureOf } from "../observe/experience.js";
import { instructionsFileIn, readInstructions } from "../register/instructions.js";
import { findProposals } from "../register/proposals.js";
import type { Command } from "./commands.js";
import {
  type Change,
  type Evidence,
  jsonLines,
  type Lead,
  opening,
  RECORDS_ARE_DATA,
  showSkill,
  sourcesIn,
} from "./lead.js";
import { messages } from "./messages.js";
import { PLAIN } from "./propose-change.js";
import { type Recovery, recoveriesIn, ruleFor } from "./recoveries.js";

/** A task in which the user put the agent right or stated a rule, or the agent got past an error. */
interface Moment {
  readonly task: Task;
  readonly said?: string;
  readonly recoveries: readonly Recovery[];
  /** The key of the skill that was in use. */
  readonly skill?: string;
}

const MOMENTS_PER_QUESTION = 80;
const PROPOSALS_SHOWN = 20;
const LONGEST = { said: 600, rule: 240, instructions: 12_000 };
/** Words that make a rule of what is said once. "Always" and "never" are as often said of the matter at hand. */
const STANDING = bilingual(
  /(?:^|[.!,;:] )(?:from now on|going forward|in (?:the )?future|next time)\b/,
  /以后(?:都|请|要|别|不要|记得|一律|先)|今后|下次/,
);
/** Words of a prompt that may state a rule, which only a model can tell. */
const MAY_BE_RULE = bilingual(
  /\b(?:always|never|remember|keep in mind|make sure|from now on|every time|each time|whenever|(?:we|you) (?:should|must|only)|you need to|(?<!\bi )(?:do not|don['’]?t)|convention|i prefer)\b/,
  /以后|今后|每次|一律|记住|记得|必须|不要|规范|约定/,
);

const QUESTION = `Below are moments from a user's work with a coding agent: what the user said to it, and errors that it got past. Find the lessons that will still matter in later, different tasks.

A lesson is a standing preference or house rule of this user, or a fact about this project's tools that cost the agent a failed try and would again. Most moments hold none. Propose nothing for a decision about one feature or occasion, a passing state, a slip that any capable agent corrects at once, general good practice, or what the text shown below already says. If in doubt, leave it out. Make one proposal for each lesson, however often it shows. State it as a short instruction in the language of the text that it joins, with the exact command where there is one, and claim no more than the records show.`;

/** Patches and lines of instructions, from corrections and from errors that the agent recovered from. */
export async function lessonLeads(workspace: Workspace, evidence: Evidence): Promise<Lead[]> {
  const open = momentsIn(evidence.tasks, workspace.settings.correctionReach).filter(
    ({ task }) => !evidence.isSettled(`lesson ${task.id}`),
  );
  const inProjects = [...groupBy(open, ({ task }) => evidence.projectOf(task))].filter(([project]) => project);
  const general = new Set(inProjects.flatMap(([, own]) => repeatedAcrossSkills(workspace, own)));
  const moments = open.map((moment) => (general.has(moment) ? { ...moment, skill: undefined } : moment));
  const targets = new Map<string | undefined, PatchTarget | undefined>();
  for (const skill of new Set(moments.flatMap(({ skill }) => skill ?? [])))
    targets.set(skill, await readTarget(workspace, skill));

  const placeOf = ({ task, skill }: Moment): string => `${evidence.projectOf(task)} ${targets.get(skill)?.key}`;
  const leads: Lead[] = [];
  for (const group of groupBy(moments, placeOf).values()) {
    const [{ task, skill }] = group as [Moment];
    const [folder, target] = [evidence.projectOf(task), targets.get(skill)];
    const instructions = folder ? { folder, name: instructionsFileIn(folder, task.source) } : undefined;
    const isOneOff = group.length < workspace.settings.minFailures && !group.some(({ said }) => said);
    if ((instructions || target) && !isOneOff) leads.push(await leadFrom(workspace, group, { target, instructions }));
  }
  return leads;
}

async function leadFrom(
  workspace: Workspace,
  moments: readonly Moment[],
  { target, instructions }: Pick<Lead, "target" | "instructions">,
): Promise<Lead> {
  const written = (instructions && tryOr(() => readInstructions(instructions.folder, instructions.name), "")) ?? "";
  const isNew = ({ line }: Change): boolean =>
    !line || !written.toLowerCase().includes(line.toLowerCase().replace(/[.。]$/, ""));
  // One question sees a lesson once. What does not fit waits for the next call, the user's own words least.
  const chosen = new Set(
    moments
      .toReversed()
      .sort((one, other) => Number(!one.said) - Number(!other.said))
      .slice(0, MOMENTS_PER_QUESTION),
  );
  const shown = moments.toReversed().filter((moment) => chosen.has(moment));
  const earlier = (await findProposals(await workspace.store()))
    .filter(
      ({ key, folder, origin, status }) =>
        (key === target?.key || folder === instructions?.folder) && origin !== PLAIN && status !== "outdated",
    )
    .slice(0, PROPOSALS_SHOWN);
  const parts = [
    QUESTION,
    target &&
      `This skill was in use. A lesson about its job goes into it, as the smallest "patches" that teach it.\n${showSkill(target)}`,
    instructions &&
      `A lesson ${target ? "that is not about the skill's job " : ""}becomes a "line" of the project's ${instructions.name}, which now says:\n<file>\n${written.slice(0, LONGEST.instructions)}\n</file>`,
    earlier.length > 0 &&
      `These were proposed before. Do not propose them again:\n${earlier
        .map(({ summary }) => `- ${english(summary)}`)
        .sort()
        .join("\n")}`,
    `${RECORDS_ARE_DATA}\n${jsonLines(shown.map(recordOf))}`,
  ];
  return {
    subjects: shown.map(({ task }) => `lesson ${task.id}`),
    sources: moments.flatMap(({ task }) => sourcesIn(task)),
    target,
    instructions,
    plain: [
      ...repeatedRules(workspace, moments, target),
      ...repeatedRemedies(workspace, moments, target, Boolean(instructions)),
    ].filter(isNew),
    question: parts.filter(Boolean).join("\n\n"),
    fields: {
      ...(target && { patches: z.array(patchSchema).max(3).nullish() }),
      ...(instructions && { line: line(400).nullish() }),
    },
  };
}

function momentsIn(tasks: readonly Task[], reach: number): Moment[] {
  return [...groupBy(tasks, ({ session, id }) => session ?? id).values()].flatMap((turns) =>
    turns.flatMap((task, at) => {
      const isRule =
        task.task.length <= LONGEST.said && MAY_BE_RULE.test(task.task) && turns[at - 1]?.correction !== task.task;
      const said = task.correction ?? (isRule ? task.task : undefined);
      const recoveries = recoveriesIn(task);
      // A host keeps a skill in the context, so a correction may concern one that an earlier turn loaded.
      const recent = turns.slice(task.correction ? Math.max(0, at - reach) : at, at + 1);
      const skill = recent.flatMap(({ skills }) => skills).findLast(({ inferred }) => !inferred)?.skill;
      return said || recoveries.length > 0 ? { task, said, recoveries, skill } : [];
    }),
  );
}

/** A lesson that recurs, but never enough with one skill, is the project's: the skills only happened to be in use. */
function repeatedAcrossSkills({ settings }: Workspace, moments: readonly Moment[]): Moment[] {
  const ifSpread = (same: readonly Moment[], least: number): readonly Moment[] => {
    const bySkill = [...groupBy(same, ({ skill }) => skill).values()];
    return same.length >= least && bySkill.every(({ length }) => length < least) ? same : [];
  };
  const corrected = moments.flatMap((moment) =>
    moment.task.correction ? { moment, lesson: lessonOf(moment.task.correction) } : [],
  );
  const corrections = corrected.flatMap(({ lesson }) => {
    const same = corrected.filter((other) => isSameLesson(lesson, other.lesson, settings.correctionSimilarity));
    return ifSpread(
      same.map(({ moment }) => moment),
      settings.correctionRepeats,
    );
  });
  const remedied = moments.flatMap((moment) =>
    moment.recoveries.flatMap(({ remedy }) => (remedy ? { moment, key: remedy.key } : [])),
  );
  const remedies = [...groupBy(remedied, ({ key }) => key).values()].flatMap((same) =>
    ifSpread([...new Set(same.map(({ moment }) => moment))], settings.minFailures),
  );
  return [...corrections, ...remedies];
}

function recordOf({ task, recoveries }: Moment): object {
  return {
    day: new Date(task.at).toISOString().slice(0, 10),
    user: brief(task.task, task.task.length > LONGEST.said ? 150 : LONGEST.said),
    agentDid: task.correction && task.actions.slice(-4).map(({ name, input = "" }) => brief(`${name} ${input}`, 140)),
    userCorrected: task.correction && brief(task.correction, LONGEST.said),
    errors: recoveries.slice(0, 2).map(({ failed, after }) => ({
      failed: brief(failed.input!, 200),
      result: brief(failed.result ?? "", 240),
      ranNext: after.map(({ input }) => brief(input!, 200)),
    })),
  };
}

/** What the user said twice, or once as a standing rule. */
function repeatedRules({ settings }: Workspace, moments: readonly Moment[], target?: PatchTarget): Change[] {
  let left = moments.flatMap(({ task, said }) => {
    const isUsable = said && (task.correction || STANDING.test(said)) && !looksEnvironmental(said);
    return isUsable ? { task, said, ...lessonOf(said) } : [];
  });
  const changes: Change[] = [];
  for (const own of left.toSorted((one, other) => one.said.length - other.said.length)) {
    const same = left.filter((other) => other === own || isSameLesson(own, other, settings.correctionSimilarity));
    const isStanding = STANDING.test(own.said) && own.task.correction !== undefined;
    const isRule = same.length >= settings.correctionRepeats || isStanding;
    if (!own.rule || own.rule.length > LONGEST.rule || !same.includes(own) || !isRule) continue;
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
function repeatedRemedies(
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
    if (count < settings.minFailures || /[`\n]/.test(wrong + right) || right.length > LONGEST.rule) return [];
    const target = inUse && (!hasProject || isBusinessOf(inUse, latest.command)) ? inUse : undefined;
    const text = ruleFor(latest, target?.chinese ?? isChineseProse(latest.task.task));
    const why = messages.recovered({ count });
    const quotes = same.flatMap(({ error, after }) => [error, opening(after.at(-1)!.input!, 120)]);
    return target ? { why, quotes, patches: [{ kind: "add-error-rule", text }] } : { why, quotes, line: text };
  });
}
