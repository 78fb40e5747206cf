import * as v from "valibot";
import { invalid, RepertoireError } from "../base/errors.js";
import { isRecord } from "../base/json.js";
import { english, mapText, type Text } from "../base/messages/message.js";
import { fromStored, toStored } from "../base/messages/stored.js";
import { type Word, type Worded, worded } from "../base/messages/worded.js";
import { withNames } from "../library/names.js";
import type { Workspace } from "../workspace/workspace.js";
import { messages } from "./input-messages.js";

/** The roles of a server's tokens. Each can do what those before it can. */
export const tokenRoles = ["agent", "reviewer", "admin"] as const;

type TokenRole = (typeof tokenRoles)[number];

export function permits(held: TokenRole, needed: Operation["role"]): boolean {
  return needed !== "local" && tokenRoles.indexOf(held) >= tokenRoles.indexOf(needed);
}

/** One thing that a user can do. Its command, library method, HTTP path and OpenAPI entry are derived from this. */
export interface Operation<Fields extends v.ObjectEntries = v.ObjectEntries, Result = unknown> {
  /** One sentence, short enough for a line of the help. */
  readonly summary: string;
  /** Follows the summary wherever there is room. */
  readonly details?: string;
  /** The least role that may call it on a server. `local` is never served: its input names a command or a path. */
  readonly role: TokenRole | "local";
  /** A schema for each field, from fields.ts. */
  readonly input?: Fields;
  /** The fields that only the library takes. */
  readonly libraryOnly?: readonly string[];
  /**
   * Its command, such as `failures [skill]`; false for none. The words default to its name, and the arguments to the
   * required fields. Every other field of plain values is an option.
   */
  readonly command?: string | false;
  /** Options whose spelling differs from the default, such as `--to <version>`; false for none. */
  readonly flags?: Readonly<Record<string, string | false>>;
  /**
   * Its library method, such as `reject(id, reason)`; false for none. The path defaults to its name, and the
   * parameters to the required fields and then `options`. A parameter that is not a field holds all the others.
   */
  readonly method?: string | false;
  /** The field of the result that the method gives, in place of the whole. */
  readonly methodResult?: string;
  /** The result is plain JSON: what `--json` prints and what the API answers. */
  run(workspace: Workspace, input: v.InferOutput<v.ObjectSchema<Fields, undefined>>): Promise<Result>;
}

/** Operations by name. A name is the path under `/api/`, such as `runs/advance`. */
export type Feature = Readonly<Record<string, Operation>>;

export type InputOf<Of extends Operation> = v.InferInput<v.ObjectSchema<NonNullable<Of["input"]>, undefined>>;
export type ResultOf<Of extends Operation> = Worded<Awaited<ReturnType<Of["run"]>>>;

export function operation<Result, Fields extends v.ObjectEntries = Record<never, never>>(
  definition: Operation<Fields, Result>,
): Operation<Fields, Result> {
  return definition;
}

export const describe = ({ summary, details }: Operation): string => (details ? `${summary} ${details}` : summary);

export function requiredFields({ input = {} }: Operation): string[] {
  return Object.keys(input).filter((field) => input[field]!.type !== "optional");
}

export interface InputIssue<Problem = string> {
  /** The path to the field, such as `actions.0.name`. */
  readonly field: string;
  /** Such as `must be text`. */
  readonly problem: Problem;
}

export class InvalidInputError extends RepertoireError {
  readonly issues: readonly InputIssue[];
  /** The same, in every language. */
  readonly faults: readonly InputIssue<Text>[];

  constructor(faults: readonly InputIssue<Text>[], label = (field: string): Text => messages.field({ field })) {
    const issues = faults.map(({ field, problem }) => messages.issue({ field: label(field), problem }));
    super("invalid", messages.invalid({ issues }));
    this.faults = faults;
    this.issues = faults.map(({ field, problem }) => ({ field, problem: english(problem) }));
  }
}

const MOST_ISSUES = 10;

/** Applies the defaults and drops unknown fields, or throws an `InvalidInputError`. */
export function checkInput<Of extends Operation>(operation: Of, input: InputOf<Of>): Parameters<Of["run"]>[1] {
  if (!isRecord(input)) throw invalid(messages.notObject());
  const { success, output, issues } = v.safeParse(v.object(operation.input ?? {}), input, {
    abortPipeEarly: true,
    // For schemas without a message of their own, in place of Valibot's wording.
    message({ input, type }) {
      if (input === undefined) return toStored(messages.required());
      return toStored(/object|record/.test(type) ? messages.object() : messages.unfit());
    },
  });
  if (success) return output;
  throw new InvalidInputError(
    issues.slice(0, MOST_ISSUES).map((issue) => ({ field: v.getDotPath(issue)!, problem: fromStored(issue.message) })),
  );
}

/** Its result and its errors call skills by their names, where the code inside uses keys. */
export async function perform<Of extends Operation>(
  workspace: Workspace,
  operation: Of,
  input: InputOf<Of>,
  word: Word = english,
): Promise<ResultOf<Of>> {
  try {
    return withNames(worded(await operation.run(workspace, checkInput(operation, input)), word)) as ResultOf<Of>;
  } catch (error) {
    if (error instanceof RepertoireError) {
      const { message, facts, text } = error;
      Object.assign(error, withNames({ message, facts }), { text: mapText(text, withNames) });
    }
    throw error;
  }
}
