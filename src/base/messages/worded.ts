import { english, isMessage, type Message, type Text } from "./message.js";

/** How a door words text for its reader. */
export type Word = (text: Text) => string;

type Beside<Key, Part extends string> = Key extends "message" ? Part : `${Key & string}${Capitalize<Part>}`;
type HoldsMessage<Value> = unknown extends Value ? false : Message extends Value ? true : false;
type MessageKeys<Value> = { [Key in keyof Value]-?: HoldsMessage<Value[Key]> extends true ? Key : never }[keyof Value];
type Codes<Keys> = [Keys] extends [never]
  ? unknown
  : { readonly [Key in Beside<Keys, "code">]?: string } & {
      readonly [Key in Beside<Keys, "fields">]?: Readonly<Record<string, unknown>>;
    };

/** A result as it leaves by a door. */
export type Worded<Value> = Value extends Message
  ? string
  : Value extends readonly unknown[]
    ? { [Index in keyof Value]: Worded<Value[Index]> }
    : Value extends (...parameters: never) => unknown
      ? Value
      : Value extends object
        ? { [Key in keyof Value]: Worded<Value[Key]> } & Codes<MessageKeys<Value>>
        : Value;

/**
 * Plain JSON with a string in place of each message. Beside a `message` stand its `code` and `fields`, and beside
 * any other, such as `reason`, its `reasonCode` and `reasonFields`.
 */
export function worded<Value>(value: Value, word: Word = english): Worded<Value> {
  if (typeof value !== "object" || value === null) return value as Worded<Value>;
  if (isMessage(value)) return word(value) as Worded<Value>;
  if (Array.isArray(value)) return value.map((item) => worded(item, word)) as Worded<Value>;
  if (Object.getPrototypeOf(value) !== Object.prototype) return value as Worded<Value>;
  const entries: [string, unknown][] = [];
  for (const [key, inner] of Object.entries(value)) {
    entries.push([key, worded(inner, word)]);
    if (!isMessage(inner)) continue;
    const [code, fields] = key === "message" ? ["code", "fields"] : [`${key}Code`, `${key}Fields`];
    entries.push([code, inner.code], [fields, wordedFields(inner, word)]);
  }
  return Object.fromEntries(entries) as Worded<Value>;
}

export function wordedFields({ fields }: Message, word: Word = english): Record<string, unknown> {
  const given = Object.entries(fields).filter(([, field]) => field !== undefined);
  return Object.fromEntries(given.map(([name, field]) => [name, worded(field, word)]));
}
