import { logHookProblem } from "../hosts/hook-log.js";
import { redact } from "../outcomes/redact.js";
import { messageOf } from "../support/errors.js";

export function logFailure(home: string, source: string, error: unknown): void {
  logHookProblem(home, source, redact(messageOf(error)));
}
