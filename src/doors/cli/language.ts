import { join } from "node:path";
import { parseArgs } from "node:util";
import { tryOr } from "../../base/errors.js";
import { readJsonIfPresent } from "../../base/files.js";
import { lazy } from "../../base/lazy.js";
import { userLanguage } from "../../base/messages/language.js";
import { type Language, type Text, withAdvice } from "../../base/messages/message.js";
import { homeOf } from "../../base/settings/home.js";
import { messages } from "./messages.js";

/** Help, and errors in the settings themselves, need it before a workspace opens. */
export const language = lazy((): Language => {
  const setting = process.env.REPERTOIRE_LANGUAGE || tryOr(storedSetting, undefined);
  return userLanguage(setting === "en" || setting === "zh" ? setting : "auto", process.env);
});

function storedSetting(): unknown {
  const { home } = parseArgs({ options: { home: { type: "string" } }, strict: false }).values;
  const file = join(homeOf(home as string | undefined, ".", process.env), "settings.json");
  return (readJsonIfPresent(file) as { language?: unknown } | undefined)?.language;
}

/** Words text for the person at the terminal. */
export const say = (text: Text): string => (typeof text === "string" ? text : withAdvice(text, language()));

/** `--json` is the same under every locale. */
export const sayToScript = (text: Text): string => withAdvice(text, "en");

let reader: "person" | "script" = "script";

/** A process runs one command, so its reader is named once, before it starts. */
export function wordResultsFor(who: typeof reader): void {
  reader = who;
}

/** Words the text in a command's result. */
export const sayInResult = (text: Text): string => (reader === "script" ? sayToScript(text) : say(text));

/** Such as `name: text`, with the reader's colon. */
export const labelled = (label: Text, text: Text): string => say(messages.labelled({ label, text }));

/** A line for each part that is present. */
export function lines(...parts: readonly (Text | false | undefined)[]): string {
  return parts.flatMap((part) => (part === false || part === undefined ? [] : say(part))).join("\n");
}
