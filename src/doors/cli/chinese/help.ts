import type { Argument, HelpConfiguration, Option } from "commander";
import { COMMANDS } from "./commands.js";
import { OPTIONS } from "./options.js";
import { SETTINGS } from "./settings.js";

// Help is written in English beside what it describes, where OpenAPI and editors read it too. These tables translate it.

/** A description, a summary and a flag's help hold the same sentence in a different case, with or without its stop. */
export const keyOf = (sentence: string): string => sentence.toLowerCase().replace(/\.$/, "");

export const sentencesOf = (help: string): string[] =>
  help
    .replace(/ \(repeatable\)$/, "")
    .split(/(?<=[^.]\.) +(?=[A-Z`-])/)
    .filter(Boolean);

export const translations: ReadonlyMap<string, string> = new Map(
  Object.entries({ ...COMMANDS, ...OPTIONS, ...SETTINGS }).map(([english, chinese]) => [keyOf(english), chinese]),
);

/** A sentence without a translation stays English. */
export function helpInChinese(help: string): string {
  const sentences = sentencesOf(help).map((sentence) => translations.get(keyOf(sentence)) ?? sentence);
  return sentences.join("。") + (help.endsWith(".") ? "。" : help.endsWith("(repeatable)") ? "（可重复）" : "");
}

function describe({ description, argChoices, defaultValue }: Option | Argument): string {
  const choices = argChoices ? `（可选：${argChoices.join("、")}）` : "";
  const hasDefault = defaultValue !== undefined && typeof defaultValue !== "boolean";
  return helpInChinese(description) + choices + (hasDefault ? `（默认：${defaultValue}）` : "");
}

export const chineseHelp: HelpConfiguration = {
  styleTitle: helpInChinese,
  commandDescription: (command) => helpInChinese(command.description()),
  subcommandDescription: (command) => helpInChinese(command.summary() || command.description()),
  optionDescription: describe,
  argumentDescription: describe,
  // Commander breaks lines only at spaces, which Chinese has few of. The terminal does it better.
  boxWrap: (text) => text,
};
