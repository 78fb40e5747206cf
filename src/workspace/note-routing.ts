import type { Routing } from "../load/routing.js";
import type { NewRequest } from "../records/task.js";
import type { Workspace } from "./workspace.js";

const CANDIDATES_KEPT = 3;

/** Logs a request with what routing loaded for it. */
export function noteRouting(
  workspace: Workspace,
  request: string,
  routing: Routing,
  details: Omit<NewRequest, "request" | "loaded" | "candidates">,
): void {
  workspace.noteRequest({
    ...details,
    request,
    loaded: [...routing.skills, ...routing.dependencies].map(({ name }) => name),
    candidates: routing.candidates.slice(0, CANDIDATES_KEPT).map(({ name }) => name),
  });
}
