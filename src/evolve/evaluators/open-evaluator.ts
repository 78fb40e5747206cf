import type { Workspace } from "../../workspace/workspace.js";
import { graderOf } from "./command.js";
import { type Evaluator, type EvaluatorChoice, scoreOf } from "./evaluator.js";

/** The chosen evaluator, or else the one in the settings, if any. */
export async function openEvaluator(workspace: Workspace, chosen?: EvaluatorChoice): Promise<Evaluator | undefined> {
  const choice = chosen ?? workspace.settings.evaluator;
  if (!choice) return undefined;
  if (typeof choice === "object") return (await import("./agent-evaluator.js")).agentEvaluator(workspace, choice);
  const { id, grade } = graderOf(workspace, choice);
  return { id, needsCases: false, score: async (attempt) => scoreOf(await grade(attempt)) };
}
