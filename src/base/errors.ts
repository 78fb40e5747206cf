/** `invalid`: the call was wrong. `not-found`: it named nothing. `conflict`: the state forbids it. `failed`: the rest. */
export type ErrorKind = "invalid" | "not-found" | "conflict" | "failed";

/** A failure that the user can act on. Its message says what failed and what would work. */
export class RepertoireError extends Error {
  override readonly name: string = "RepertoireError";
  readonly kind: ErrorKind;

  constructor(kind: ErrorKind, message: string, options?: ErrorOptions) {
    super(message, options);
    this.kind = kind;
  }
}

export function hasKind(error: unknown, kind: ErrorKind): error is RepertoireError {
  return error instanceof RepertoireError && error.kind === kind;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's code for a failed call, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
