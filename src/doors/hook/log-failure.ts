import { messageOf } from "../../base/errors.js";
import { redact } from "../../base/redact.js";
import { logHookProblem } from "../../hosts/hook-log.js";

export function logFailure(home: string, source: string, error: unknown): void {
  logHookProblem(home, { source, message: redact(messageOf(error)) });
}

export function logNotice(home: string, source: string, message: string): void {
  logHookProblem(home, { source, message: redact(message), notice: true });
}
