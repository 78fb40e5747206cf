export type Language = "en" | "zh";

export type Bilingual = Readonly<Record<Language, string>>;

export type Field = Text | number | readonly (Text | number)[] | undefined;
export type Fields = Readonly<Record<string, Field>>;

/**
 * Something said to a person. It holds its own wordings, so it survives JSON, and can be shown by a process or a
 * release that lacks its catalogue.
 */
export interface Message extends Bilingual {
  /** Stable, such as `skill.emptyFile`. */
  readonly code: string;
  readonly fields: Fields;
  /** What to type next. Only a command line shows it. */
  readonly advice?: Bilingual;
}

/** A string is the same in every language: a name, a person's own words, another program's output. */
export type Text = Message | string;

/** A message that lands in a template literal, as in a prompt for a model, reads as English. */
const readsAsEnglish = {
  toString(this: Message): string {
    return this.en;
  },
};

export const toMessage = (data: Message): Message => Object.assign(Object.create(readsAsEnglish), data);

export function isMessage(value: unknown): value is Message {
  const { code, fields, en, zh } = (value ?? {}) as Partial<Message>;
  return typeof code === "string" && typeof en === "string" && typeof zh === "string" && fields instanceof Object;
}

export const inLanguage = (text: Text, language: Language): string =>
  typeof text === "string" ? text : text[language];

export const english = (text: Text): string => inLanguage(text, "en");

export function distinct<Given extends Text>(texts: readonly Given[]): Given[] {
  return [...new Map(texts.map((text) => [english(text), text])).values()];
}

/** As a command line shows it. */
export function withAdvice(text: Text, language: Language): string {
  if (typeof text === "string" || !text.advice) return inLanguage(text, language);
  return [text[language], text.advice[language]].join(language === "en" ? " " : "");
}

/** Applies `change`, such as `redact`, to the wordings and to every field that holds text. */
export function mapText<Given extends Text>(text: Given, change: (text: string) => string): Given {
  const both = ({ en, zh }: Bilingual): Bilingual => ({ en: change(en), zh: change(zh) });
  const map = (field: Field): Field => {
    if (typeof field === "string") return change(field);
    if (Array.isArray(field)) return field.map(map) as Field;
    if (!isMessage(field)) return field;
    const fields = Object.fromEntries(Object.entries(field.fields).map(([name, value]) => [name, map(value)]));
    return toMessage({ code: field.code, fields, ...both(field), ...(field.advice && { advice: both(field.advice) }) });
  };
  return map(text) as Given;
}
