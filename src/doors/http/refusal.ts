import type { ContentfulStatusCode } from "hono/utils/http-status";
import { type ErrorKind, RepertoireError } from "../../base/errors.js";
import { isOutage } from "../../base/store/outage.js";

const statuses = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  "not-found": 404,
  "wrong-method": 405,
  conflict: 409,
  "too-large": 413,
  "rate-limited": 429,
  failed: 500,
  unavailable: 503,
} as const satisfies Record<ErrorKind, number> & Record<string, ContentfulStatusCode>;

export type RefusalKind = keyof typeof statuses;
export const refusalKinds = Object.keys(statuses) as RefusalKind[];

/** An answer other than success. Its message is meant for the caller. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly kind: RefusalKind;
  readonly status: ContentfulStatusCode;
  readonly headers: Readonly<Record<string, string>>;

  constructor(kind: RefusalKind, message: string, headers: Readonly<Record<string, string>> = {}) {
    super(message);
    this.kind = kind;
    this.status = statuses[kind];
    this.headers = headers;
  }
}

/** An unexpected error may quote a query or a setting, so only the log gets its text. */
export function refusalFor(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (isOutage(error))
    return new Refusal("unavailable", "The server cannot reach its database.", { "retry-after": "1" });
  if (error instanceof RepertoireError) return new Refusal(error.kind, error.message);
  return new Refusal("failed", "The server failed to answer. Its log has the cause.");
}
