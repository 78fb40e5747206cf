import { z } from "zod";

/** Any value as text: a string as it is, anything else as JSON, and nothing for nothing. */
export function asText(value: unknown): string | undefined {
  if (value === undefined || value === null || value === false) return undefined;
  return (typeof value === "string" ? value.trim() : JSON.stringify(value)) || undefined;
}

export const anyText = z.unknown().transform(asText).optional();

export const identifier = z
  .union([z.string(), z.number()])
  .nullish()
  .transform((value) => asText(value));

const typedVerdict = z.stringbool({
  truthy: ["true", "yes", "1", "success", "是", "成功"],
  falsy: ["false", "no", "0", "failure", "否", "失败"],
  error: "must be true or false",
});

/** True, false or unknown, as programs and spreadsheets write them. */
export const verdict = z.preprocess(
  (value) => (value === null || value === undefined ? undefined : String(value).trim() || undefined),
  typedVerdict.optional(),
);

const ISO_DATE = /^\d{4}-\d\d-\d\d/;
const YEAR_2000_MS = 946_684_800_000;

/** An ISO 8601 time, or seconds or milliseconds since 1970. */
export const moment = z
  .union([z.string(), z.number()])
  .nullish()
  .transform((value, context) => {
    if (value === null || value === undefined || value === "") return undefined;
    const number = Number(value);
    const at = ISO_DATE.test(String(value)) ? Date.parse(String(value)) : number * (number < YEAR_2000_MS ? 1000 : 1);
    // A wrong clock must not put a task after every later one for good.
    if (at >= YEAR_2000_MS) return Math.min(at, Date.now());
    context.addIssue("must be a time such as 2026-03-01T09:30:00Z");
    return z.NEVER;
  });

/** A list, or one string of items between `separators`. */
export function listOf<Item extends z.ZodType>(item: Item, separators: RegExp): z.ZodType<z.output<Item>[]> {
  const split = (value: unknown): unknown =>
    (typeof value === "string" ? value.split(separators) : (value ?? [])) as unknown;
  const filled = (value: unknown): unknown =>
    Array.isArray(value) ? value.filter((entry) => asText(entry) !== undefined) : value;
  return z.preprocess((value) => filled(split(value)), z.array(item, "must be a list"));
}
