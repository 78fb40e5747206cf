import { join } from "node:path";
import { invalid } from "../errors.js";
import { readTextIfPresent, writeAtomically } from "../files.js";
import { JsonText } from "../json-text.js";
import { resolveTyped } from "./home.js";
import { messages } from "./messages.js";
import { checkSettings, definitionOf, definitions, type Settings, settingFromText } from "./settings.js";

export interface SettingValue {
  readonly name: string;
  readonly value: unknown;
  readonly default: unknown;
  readonly about: string;
  readonly variable?: string;
}

function settingName(name: string): keyof Settings {
  if (definitionOf(name)) return name as keyof Settings;
  throw invalid(messages.unknown({ setting: name }));
}

/** Settings get pasted into bug reports, so keys and the passwords in URLs are not shown. */
function masked(name: string, value: unknown): unknown {
  if (typeof value !== "string" || value === "") return value;
  return /(key|token)$/i.test(name) ? "[hidden]" : value.replace(/(:\/\/[^:/@]*:|password=)[^@&]+/, "$1[hidden]");
}

/** The settings in force, or one of them. */
export function listSettings(settings: Settings, only?: string): SettingValue[] {
  return (only === undefined ? Object.keys(definitions) : [only]).map(settingName).map((name) => {
    const { fallback, about, variable } = definitionOf(name)!;
    return { name, value: masked(name, settings[name]), default: fallback, about, variable };
  });
}

/** Sets one of the user's settings from typed text; with no text, returns it to its default. */
export function changeSetting(home: string, name: string, typed: string | undefined): SettingChange {
  const file = join(home, "settings.json");
  const given = typed === undefined ? undefined : settingFromText(settingName(name), typed);
  const { skills } = checkSettings({ [name]: given }, messages.newValue(), () => undefined);
  const value = skills?.map((folder) => resolveTyped(".", folder, process.env)) ?? given;
  const stored = new JsonText(readTextIfPresent(file) ?? "", file);
  if (typed === undefined && stored.get([name]) === undefined) settingName(name);
  if (value === undefined) stored.remove([], name);
  else stored.set([name], value);
  writeAtomically(file, stored.text);
  return { name, value: masked(name, value ?? definitionOf(name)?.fallback), file };
}

export interface SettingChange {
  readonly name: string;
  readonly value: unknown;
  readonly file: string;
}
