import { textOf } from "../base/errors.js";
import type { Environment } from "../base/settings/environment.js";
import { writeJournal } from "./journal.js";
import { messages } from "./messages.js";
import { prepareTask } from "./prepare.js";
import type { Choices, NewTask } from "./task.js";

/** The keys of the skills with which the agent did this. */
export const skillsWith = (choices: Choices | undefined, wanted: Choices[string]): string[] =>
  Object.entries(choices ?? {}).flatMap(([skill, choice]) => (choice === wanted ? skill : []));

/**
 * Keeps what an agent did with a request's offers, where no turn is recorded. The outcome comes in a record of its own,
 * such as a run's, so this one counts as no use of the skills that it took, or that `served` it otherwise.
 */
export function noteChoices(
  { home, settings, notice }: Environment,
  task: NewTask & { choices: Choices },
  served: readonly string[] = [],
): void {
  if (!settings.logRequests || !task.task) return;
  const skills = [...served, ...skillsWith(task.choices, "taken")].map((skill) => ({ skill, inferred: true }));
  try {
    writeJournal(home, { tasks: [prepareTask({ skills, ...task })] });
  } catch (error) {
    notice(messages.choicesNotNoted({ problem: textOf(error) }));
  }
}
