import type { Task } from "../../records/task.js";
import { type Note, noteText } from "./notes.js";

export type Told = Pick<
  Task,
  "id" | "at" | "task" | "skills" | "outcome" | "outcomeInferred" | "completion" | "source"
> &
  Partial<Pick<Task, "environmental">>;

const WEIGHTS = { reported: 1, guessed: 0.4 };

/** Only a skill that was seen in use gets credit or blame, and never for an outage or an unknown outcome. */
export function notesOf({
  id,
  at,
  task,
  skills,
  outcome,
  outcomeInferred,
  environmental,
  completion,
  source,
}: Told): Note[] {
  const used = skills.filter(({ inferred }) => !inferred);
  if (outcome === "unknown" || environmental || used.length === 0) return [];
  const text = noteText(task);
  const credit = outcome === "success" ? 0.6 + 0.4 * (completion ?? 1) : 0.4 * (completion ?? 0);
  const weight = outcomeInferred ? WEIGHTS.guessed : WEIGHTS.reported;
  return used.map(({ skill }) => ({
    id,
    kind: source === "label" ? "mark" : "outcome",
    skill,
    at,
    text,
    credit,
    weight,
  }));
}
