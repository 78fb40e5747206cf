// Inputs are Valibot schemas: every command builds all of them as it starts, and zod takes too long to load for that.

import * as v from "valibot";
import type { Message } from "../base/messages/message.js";
import { messages } from "./input-messages.js";

export type Field<Input, Output = Input> = v.GenericSchema<Input, Output>;

/** What a schema says of a wrong value, such as "must be text". Valibot carries only strings, so it travels as JSON. */
export const problem = (make: () => Message) => (): string => JSON.stringify(make());

/** `about` is shown in the help, in OpenAPI and in editors. */
export function required<Input, Output>(field: Field<Input, Output>, about: string): Field<Input, Output> {
  return v.pipe(field, v.description(about));
}

export function optional<Input, Output, const Fallback extends Input | undefined = undefined>(
  field: Field<Input, Output>,
  about: string,
  fallback?: Fallback,
): v.OptionalSchema<Field<Input, Output>, NoInfer<Fallback>> {
  return v.optional(required(field, about), fallback as Fallback);
}

export const anyText: Field<string> = v.string(problem(messages.text));
export const trimmedText: Field<string> = v.pipe(anyText, v.trim());
export const boolean: Field<boolean> = v.boolean(problem(messages.boolean));

export function text(most: number, base = anyText): Field<string> {
  return v.pipe(
    base,
    v.maxLength(
      most,
      problem(() => messages.tooLong({ limit: most })),
    ),
  );
}

export function nonEmpty<Value extends string | readonly unknown[]>(field: Field<Value>): Field<Value> {
  return v.pipe(field, v.minLength(1, problem(messages.empty)));
}

export function integer(least: number, most = Number.MAX_SAFE_INTEGER): Field<number> {
  const message = problem(() =>
    most === Number.MAX_SAFE_INTEGER ? messages.wholeFrom({ least }) : messages.wholeBetween({ least, most }),
  );
  return v.pipe(v.number(message), v.integer(message), v.minValue(least, message), v.maxValue(most, message));
}

export function number(least: number, most: number): Field<number> {
  const message = problem(() => messages.numberBetween({ least, most }));
  return v.pipe(v.number(message), v.minValue(least, message), v.maxValue(most, message));
}

export function oneOf<const Choice extends string>(choices: readonly Choice[]): Field<Choice> {
  return v.picklist(
    choices,
    problem(() => messages.oneOf({ choices })),
  );
}

export function list<Input, Output>(item: Field<Input, Output>, most?: number): Field<readonly Input[], Output[]> {
  const array = v.array(item, problem(messages.list));
  return most === undefined
    ? array
    : v.pipe(
        array,
        v.maxLength(
          most,
          problem(() => messages.tooMany({ limit: most })),
        ),
      );
}

export const callback = <Callback>(): Field<Callback> =>
  v.custom<Callback>((value) => typeof value === "function", problem(messages.function));

export const flag = (about: string): v.OptionalSchema<Field<boolean>, undefined> => optional(boolean, about);

export const positive: Field<number> = v.pipe(
  v.number(problem(messages.number)),
  v.gtValue(0, problem(messages.positive)),
);
export const skillName = required(nonEmpty(text(500)), "The skill's name.");
export const session = optional(text(200), "The id of the conversation that it belongs to.");
export const k = optional(integer(1, 50), "The most skills to choose. Default: the `k` setting.");
export const signal = required(v.instance(AbortSignal, problem(messages.signal)), "Stops the work.");

/** A tool call, with its result. */
export const action = v.object({
  name: anyText,
  input: v.optional(anyText),
  result: v.optional(anyText),
  failed: v.optional(boolean),
});
