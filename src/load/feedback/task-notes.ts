import type { Task } from "../../records/task.js";
import { NO_PROMPT } from "../../records/turns.js";
import { isGoingOn } from "../intent/going-on.js";
import { type Note, noteText } from "./notes.js";

const WEIGHTS = { reported: 1, guessed: 0.4 };
/** Agents often do without a skill that fits, so however many offers are passed over, they count only a little. */
const CHOICES = { taken: { credit: 1, weight: 0.6 }, passed: { credit: 0.35, weight: 0.2 } };

export const notesOf = (task: Task): Note[] => [...outcomeNotes(task), ...choiceNotes(task)];

/** Only a skill that was seen in use gets credit or blame, and never for an outage or an unknown outcome. */
function outcomeNotes({ id, at, task, skills, outcome, outcomeInferred, environmental, completion }: Task): Note[] {
  const used = skills.filter(({ inferred }) => !inferred);
  if (outcome === "unknown" || environmental || used.length === 0) return [];
  const text = noteText(task);
  const credit = outcome === "success" ? 0.6 + 0.4 * (completion ?? 1) : 0.4 * (completion ?? 0);
  const weight = outcomeInferred ? WEIGHTS.guessed : WEIGHTS.reported;
  return used.map(({ skill }) => ({ id, kind: "outcome", skill, at, text, credit, weight }));
}

/** The agent's own model judged whether a skill suits the request, however the task then went. */
function choiceNotes({ id, at, task, choices = {} }: Task): Note[] {
  return Object.entries(choices).flatMap(([skill, choice]): Note[] => {
    if (choice === "open") return [];
    // "Go on" says nothing of what a skill is for, and the text of an unrecorded prompt is not the user's.
    const text = isGoingOn(task) || task === NO_PROMPT ? "" : noteText(task);
    return text || choice === "taken" ? [{ id, kind: "choice", skill, at, text, ...CHOICES[choice] }] : [];
  });
}
