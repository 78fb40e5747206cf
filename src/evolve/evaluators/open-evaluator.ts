import { RepertoireError } from "../../support/errors.js";
import { contentHash } from "../../support/hash.js";
import type { Workspace } from "../../workspace/workspace.js";
import { commandGrader, commandId } from "./command.js";
import { type Evaluator, type EvaluatorChoice, scoreOf } from "./evaluator.js";

/** The chosen evaluator, or else the one in the settings, if any. */
export async function openEvaluator(workspace: Workspace, chosen?: EvaluatorChoice): Promise<Evaluator | undefined> {
  const choice = chosen ?? (workspace.settings.evaluator || undefined);
  if (choice === undefined) return undefined;
  if (typeof choice === "string" && !choice.trim()) throw new RepertoireError("invalid", "The evaluator is empty.");
  const grade = typeof choice === "string" ? commandGrader(workspace, choice) : choice;
  if (typeof grade !== "function") throw new RepertoireError("invalid", "AGENT");
  const id = typeof choice === "string" ? commandId(workspace, choice) : contentHash(String(choice));
  return { id, needsCases: false, score: async (attempt) => scoreOf(await grade(attempt)) };
}
