import { brief } from "../base/text.js";
import { currentStep, noteOn, type Run } from "./run.js";

const STEPS_RECALLED = 12;
const BRANCHES_RECALLED = 8;
const NOTE_CHARACTERS = 400;
const STEP_CHARACTERS = 1_500;

/** What an agent needs to take a run up again after a crash or a compaction. Its size is bounded. */
export function resumeText(run: Run): string {
  const { steps } = run.plan;
  const done = steps.slice(0, run.step - 1);
  const recalled = done.slice(-STEPS_RECALLED).map(({ number, title }) => {
    const note = noteOn(run, number)?.text;
    return `- Step ${number}, ${brief(title, 80)}${note ? `: ${brief(note, NOTE_CHARACTERS)}` : ""}`;
  });
  const unrecalled = done.length - recalled.length;
  const branches = run.notes.filter(({ kind }) => kind === "ruled-out").slice(-BRANCHES_RECALLED);
  const turn = run.notes.findLast(({ kind }) => kind !== "ruled-out");
  return [
    `Run ${run.id} of the skill ${brief(run.name, 100)}: ${done.length} of ${steps.length} steps done.`,
    run.task && `Task: ${brief(run.task, NOTE_CHARACTERS)}`,
    done.length > 0 && "Done, and not to be repeated:",
    unrecalled > 0 && `- Steps 1 to ${unrecalled}`,
    ...recalled,
    branches.length > 0 && "Ruled out:",
    ...branches.map(({ text }) => `- ${brief(text, NOTE_CHARACTERS)}`),
    turn?.kind === "back" && turn.text && `Went back to step ${turn.step}: ${brief(turn.text, NOTE_CHARACTERS)}`,
    nextText(run),
  ]
    .filter(Boolean)
    .join("\n");
}

/** The step to do now, cut at a paragraph if it is long. */
export function nextText(run: Run): string {
  if (run.status !== "active") {
    return `It has ended (${run.status})${run.failure ? `: ${brief(run.failure, NOTE_CHARACTERS)}` : "."}`;
  }
  const step = currentStep(run);
  if (!step) return "Every step is done. Finish the run, saying whether it succeeded.";
  const text = step.text.trim();
  if (text.length <= STEP_CHARACTERS) return `Next, step ${step.number}: ${text}`;
  const paragraphEnd = text.lastIndexOf("\n\n", STEP_CHARACTERS);
  const opening = paragraphEnd > 0 ? text.slice(0, paragraphEnd) : brief(text, STEP_CHARACTERS);
  return `Next, step ${step.number}: ${opening}\n(The step goes on in the skill's text.)`;
}
