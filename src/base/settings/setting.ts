import type { Message } from "../messages/message.js";
import { messages } from "./messages.js";

export interface Setting<Value> {
  readonly fallback: Value;
  /** One sentence for the manual and for `repertoire settings`. */
  readonly about: string;
  /** What a valid value looks like, for error messages. */
  readonly expected: () => Message;
  readonly accepts: (value: unknown) => boolean;
  /** The environment variable that overrides it. */
  readonly variable?: string;
  /** An untrusted project may set it. Leave it off for whatever names a command, an endpoint or a path, or lowers a guard. */
  readonly harmless?: boolean;
}

type Options = Pick<Setting<unknown>, "variable" | "harmless">;
type NumberOptions = Options & { readonly min?: number; readonly max?: number };

export function number(fallback: number, about: string, options: NumberOptions = {}): Setting<number> {
  const { min = 0, max = Number.POSITIVE_INFINITY } = options;
  return {
    ...options,
    fallback,
    about,
    expected: () => (Number.isFinite(max) ? messages.numberBetween({ min, max }) : messages.numberFrom({ min })),
    accepts: (value) => typeof value === "number" && value >= min && value <= max,
  };
}

export function count(fallback: number, about: string, options: NumberOptions = {}): Setting<number> {
  const { min = 0, max } = options;
  const real = number(fallback, about, options);
  return {
    ...real,
    expected: () => (max === undefined ? messages.countFrom({ min }) : messages.countBetween({ min, max })),
    accepts: (value) => Number.isInteger(value) && real.accepts(value),
  };
}

export function flag(fallback: boolean, about: string, options: Options = {}): Setting<boolean> {
  return { ...options, fallback, about, expected: messages.flag, accepts: (value) => typeof value === "boolean" };
}

/** An empty text means "not set". */
export function text(fallback: string, about: string, options: Options = {}): Setting<string> {
  return { ...options, fallback, about, expected: messages.text, accepts: (value) => typeof value === "string" };
}

export function texts(fallback: readonly string[], about: string, options: Options = {}): Setting<readonly string[]> {
  const accepts = (value: unknown): boolean => Array.isArray(value) && value.every((item) => typeof item === "string");
  return { ...options, fallback, about, expected: messages.texts, accepts };
}

export function choice<const Value extends string>(
  choices: readonly [Value, ...Value[]],
  about: string,
  options: Options = {},
): Setting<Value> {
  const accepts = (value: unknown): boolean => choices.includes(value as Value);
  return { ...options, fallback: choices[0], about, expected: () => messages.choice({ choices }), accepts };
}
