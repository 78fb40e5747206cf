import { type InputOf, type Operation, perform as performWith, type ResultOf } from "../../operations/operation.js";
import type { Workspace } from "../../workspace/workspace.js";
import { sayInResult } from "./language.js";

/** Every command performs its operation through this, so that no result reaches a person in the wrong language. */
export function perform<Of extends Operation>(
  workspace: Workspace,
  operation: Of,
  input: InputOf<Of>,
): Promise<ResultOf<Of>> {
  return performWith(workspace, operation, input, sayInResult);
}
