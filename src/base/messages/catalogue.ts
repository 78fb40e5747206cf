import type { ErrorFacts } from "../errors.js";
import { brief, counted, figure, percent } from "../text.js";
import {
  type Bilingual,
  type Field,
  type Fields,
  inLanguage,
  isMessage,
  type Language,
  type Message,
  type Text,
  toMessage,
} from "./message.js";

/**
 * Templates. `{name}` is a field, `{name:format}` one in a format below, and `{count|skill}` reads "1 skill" or
 * "2 skills". Braces around a space or a quotation mark are text.
 */
export interface Wording extends Bilingual {
  readonly advice?: Bilingual;
}

export const PLACEHOLDER = /\{(\w+)(?::(\w+)|\|([\w -]+))?\}/g;

const QUOTED_CHARACTERS = 80;

type Format = (field: never, language: Language) => string;

const listWith =
  (separators: Bilingual) =>
  (field: Field, language: Language): string =>
    [field ?? []]
      .flat()
      .map((item) => (typeof item === "number" ? item : inLanguage(item, language)))
      .join(separators[language]);

const plain = listWith({ en: ", ", zh: "、" });

const formats = {
  figure,
  percent,
  quoted: (text: string, language) => (language === "en" ? `"${text}"` : `“${text}”`),
  commas: listWith({ en: ", ", zh: "，" }),
  either: (names: readonly string[], language) =>
    new Intl.ListFormat(language === "en" ? "en-GB" : language, { type: "disjunction" })
      .format(names)
      .replace(/或/, " 或 "),
  clauses: listWith({ en: ", and ", zh: "；" }),
  sentences: listWith({ en: " ", zh: "" }),
} satisfies Record<string, Format>;

type FieldFor<Inside> = Inside extends `${infer Name}|${string}`
  ? Record<Name, number>
  : Inside extends `${string}${" " | '"'}${string}`
    ? unknown
    : Inside extends `${infer Name}:${infer Used}`
      ? Record<Name, Used extends keyof typeof formats ? Parameters<(typeof formats)[Used]>[0] : never>
      : Record<Inside & string, Field>;

type FieldsIn<Template> = Template extends `${string}{${infer Inside}}${infer Rest}`
  ? FieldFor<Inside> & FieldsIn<Rest>
  : unknown;

type FieldsOf<Of extends Wording> = FieldsIn<Of["en"]> &
  FieldsIn<Of["zh"]> &
  (Of["advice"] extends Bilingual ? FieldsIn<Of["advice"]["en"]> : unknown);

/** Makes a message. Beside the fields that its wordings show, it takes the facts that an error documents. */
export interface MessageMaker<Needed> {
  (...fields: unknown extends Needed ? [facts?: ErrorFacts] : [fields: Needed & ErrorFacts]): Message;
  readonly code: string;
  readonly wording: Wording;
}

/** The messages of one area. A message's code is the area, a dot and its name, so neither may change once released. */
export function catalogue<const Wordings extends Record<string, Wording>>(
  area: string,
  wordings: Wordings,
): { readonly [Name in keyof Wordings]: MessageMaker<FieldsOf<Wordings[Name]>> } {
  const makers = Object.entries(wordings).map(([name, wording]) => {
    const code = `${area}.${name}`;
    return [name, Object.assign((fields: Fields = {}) => compose(code, wording, fields), { code, wording })];
  });
  return Object.fromEntries(makers);
}

function compose(code: string, wording: Wording, given: Fields): Message {
  // A stored message keeps no more of a user's text than it shows.
  const cut = (name: string, field: Field): Field =>
    typeof field === "string" && wording.en.includes(`{${name}:quoted}`) ? brief(field, QUOTED_CHARACTERS) : field;
  const fields = Object.fromEntries(Object.entries(given).map(([name, field]) => [name, cut(name, field)]));
  const both = ({ en, zh }: Bilingual): Bilingual => ({ en: fill(en, fields, "en"), zh: fill(zh, fields, "zh") });
  const inner = Object.values(fields).flat().filter(isMessage);
  const advice = wording.advice ? both(wording.advice) : inner.find((message) => message.advice)?.advice;
  return toMessage({ code, fields, ...both(wording), ...(advice && { advice }) });
}

function fill(template: string, fields: Fields, language: Language): string {
  return template.replace(PLACEHOLDER, (_, name: string, format?: keyof typeof formats, noun?: string) => {
    const field = fields[name];
    if (noun) return counted(field as number, noun);
    return ((format ? formats[format] : plain) as Format)(field as never, language);
  });
}

const common = catalogue("text", {
  sentences: { en: "{parts:sentences}", zh: "{parts:sentences}" },
  andMore: { en: "{items}, and {count} more", zh: "{items}，另有 {count} 个" },
  forModel: { en: "{text}", zh: "{text}" },
  quotation: { en: "{text:quoted}", zh: "{text:quoted}" },
  list: { en: "{items}", zh: "{items}" },
});

/** One after the other, without those that are absent. */
export function sentences(...given: readonly (Text | false | undefined)[]): Message {
  const parts = given.filter((part): part is Text => Boolean(part));
  return parts.length === 1 && isMessage(parts[0]) ? parts[0] : common.sentences({ parts });
}

/** For an error that only a model or a programmer reads, which stays English. */
export const forModel = (text: string): Message => common.forModel({ text });

/** The start of a text, in the quotation marks of the reader's language. */
export const quotation = (text: string): Message => common.quotation({ text });

/** Such as `a, b, and 3 more`. */
export function firstOf(items: readonly Text[], most: number): Message {
  if (items.length <= most) return common.list({ items });
  return common.andMore({ items: items.slice(0, most), count: items.length - most });
}
