import type { ContentfulStatusCode } from "hono/utils/http-status";
import { type ErrorKind, RepertoireError } from "../../base/errors.js";
import { english, type Text } from "../../base/messages/message.js";
import { isOutage } from "../../base/store/outage.js";
import { messages } from "./messages.js";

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

export type HttpErrorKind = keyof typeof statuses;
export const httpErrorKinds = Object.keys(statuses) as HttpErrorKind[];

/** A response other than success. Its message is meant for the caller. */
export class HttpError extends Error {
  override readonly name = "HttpError";
  readonly kind: HttpErrorKind;
  readonly text: Text;
  readonly status: ContentfulStatusCode;
  readonly headers: Readonly<Record<string, string>>;

  constructor(kind: HttpErrorKind, text: Text, headers: Readonly<Record<string, string>> = {}) {
    super(english(text));
    this.text = text;
    this.kind = kind;
    this.status = statuses[kind];
    this.headers = headers;
  }
}

/** An unexpected error may quote a query or a setting, so only the log gets its text. */
export function toHttpError(error: unknown): HttpError {
  if (error instanceof HttpError) return error;
  if (isOutage(error)) return databaseUnavailable();
  if (error instanceof RepertoireError) return new HttpError(error.kind, error.text);
  return new HttpError("failed", messages.failed());
}

export const databaseUnavailable = (): HttpError =>
  new HttpError("unavailable", messages.noDatabase(), { "retry-after": "1" });
