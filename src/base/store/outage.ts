import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../errors.js";
import type { Environment } from "../settings/environment.js";

const PAUSE_MS = 250;
/** The network's codes, and PostgreSQL's for a lost connection, a shutdown, a start-up and too many connections. */
const CODES = /^(?:ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|EAI_AGAIN|08\w{3}|57P0[123]|53300)$/;
/** What the driver raises without a code. */
const MESSAGES = /^Connection terminated|is not queryable$|^timeout exceeded when trying to connect/;

/** Whether a query failed because the database is away, and so may work later. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return CODES.test(String(codeOf(error))) || MESSAGES.test(error.message) || isOutage(error.cause);
}

/** Repeats `work`, which must be safe to repeat, while the database is away. */
export async function despiteOutages<Result>(
  { settings }: Pick<Environment, "settings">,
  work: () => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  for (let pauses = 0; ; pauses++) {
    try {
      return await work();
    } catch (error) {
      if (!isOutage(error) || pauses * PAUSE_MS >= settings.outageSeconds * 1_000) throw error;
      await sleep(PAUSE_MS, undefined, { signal });
    }
  }
}
