import { z } from "zod";
import { groupBy } from "../../base/collections.js";
import { tryOr } from "../../base/errors.js";
import { english } from "../../base/messages/message.js";
import { brief } from "../../base/text.js";
import { patchSchema } from "../../skill/patch/patch.js";
import type { Workspace } from "../../workspace/workspace.js";
import { line } from "../generate/new-skill.js";
import { type PatchTarget, readTarget } from "../generate/target.js";
import { instructionsFileIn, readInstructions } from "../register/instructions.js";
import { findProposals } from "../register/proposals.js";
import { type Change, type Evidence, jsonLines, type Lead, RECORDS_ARE_DATA, showSkill, sourcesIn } from "./lead.js";
import { LONGEST_SAID, type Moment, momentsIn, repeatedAcrossSkills } from "./moments.js";
import { repeatedRemedies, repeatedRules } from "./plain-lessons.js";
import { PLAIN } from "./propose-change.js";

const MOMENTS_PER_QUESTION = 80;
const PROPOSALS_SHOWN = 20;
const LONGEST_INSTRUCTIONS = 12_000;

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
      `A lesson ${target ? "that is not about the skill's job " : ""}becomes a "line" of the project's ${instructions.name}, which now says:\n<file>\n${written.slice(0, LONGEST_INSTRUCTIONS)}\n</file>`,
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

function recordOf({ task, recoveries }: Moment): object {
  return {
    day: new Date(task.at).toISOString().slice(0, 10),
    user: brief(task.task, task.task.length > LONGEST_SAID ? 150 : LONGEST_SAID),
    agentDid: task.correction && task.actions.slice(-4).map(({ name, input = "" }) => brief(`${name} ${input}`, 140)),
    userCorrected: task.correction && brief(task.correction, LONGEST_SAID),
    errors: recoveries.slice(0, 2).map(({ failed, after }) => ({
      failed: brief(failed.input!, 200),
      result: brief(failed.result ?? "", 240),
      ranNext: after.map(({ input }) => brief(input!, 200)),
    })),
  };
}
