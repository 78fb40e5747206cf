import { redact } from "../../base/redact.js";
import type { Settings } from "../../base/settings/settings.js";

export interface LogEntry {
  readonly time: string;
  readonly level: "info" | "warn" | "error";
  readonly event: string;
  readonly [field: string]: unknown;
}

export type Log = (level: LogEntry["level"], event: string, fields?: Readonly<Record<string, unknown>>) => void;

export interface RequestEntry {
  readonly method: string;
  readonly route: string;
  readonly status: number;
  readonly ms: number;
  readonly actor?: string;
  /** It needed more than an agent's role, so it belongs in an audit. */
  readonly privileged: boolean;
  readonly error?: Error;
}

const REPEAT_AFTER_MS = 1_000;

export function logTo(write: (entry: LogEntry) => void): Log {
  return (level, event, fields) => write({ time: new Date().toISOString(), level, event, ...fields });
}

/** Logs neither bodies nor tokens. Unless all is asked for, a flood of one refusal makes one line a second. */
export function requestLog(log: Log, detail: Settings["serverLog"]): (entry: RequestEntry) => void {
  const loggedAt = new Map<number, number>();
  return ({ privileged, error, ms, ...fields }) => {
    const { status } = fields;
    if (detail === "none") return;
    if (detail === "notable" && status < 400 && !privileged) return;
    if (detail === "notable" && status >= 400 && status !== 500) {
      if (Date.now() - (loggedAt.get(status) ?? 0) < REPEAT_AFTER_MS) return;
      loggedAt.set(status, Date.now());
    }
    const cause = status === 500 && error ? redact(error.stack ?? error.message) : undefined;
    log(status >= 500 ? "error" : status >= 400 ? "warn" : "info", "request", {
      ...fields,
      ms: Math.round(ms * 10) / 10,
      error: cause,
    });
  };
}
