import { invalid } from "../errors.js";
import { isRecord, parseJsonOr } from "../json.js";
import type { Text } from "../messages/message.js";
import { hosts, models, runs } from "./defaults/agents.js";
import { lifecycle, reflection, verification } from "./defaults/evolution.js";
import { storage, transcripts } from "./defaults/records.js";
import { routing } from "./defaults/routing.js";
import { authoring, context, library } from "./defaults/skills.js";
import { server, team } from "./defaults/team.js";
import { messages } from "./messages.js";
import type { Setting } from "./setting.js";

export const definitions = {
  ...library,
  ...authoring,
  ...routing,
  ...context,
  ...models,
  ...storage,
  ...runs,
  ...reflection,
  ...lifecycle,
  ...verification,
  ...hosts,
  ...transcripts,
  ...server,
  ...team,
};

export type Settings = { readonly [Name in keyof typeof definitions]: (typeof definitions)[Name]["fallback"] };

const byName: ReadonlyMap<string, Setting<unknown>> = new Map(Object.entries(definitions));

export const defaultSettings = Object.fromEntries(
  [...byName].map(([name, { fallback }]) => [name, fallback]),
) as Settings;

export function definitionOf(name: string): Setting<unknown> | undefined {
  return byName.get(name);
}

/** Keeps the known settings of `given`. A wrong value is an error; an unknown name may belong to a newer release. */
export function checkSettings(given: unknown, source: Text, warn: (text: Text) => void): Partial<Settings> {
  if (given === undefined) return {};
  if (!isRecord(given)) {
    throw invalid(messages.notObject({ source }));
  }
  const known = Object.entries(given).filter(([name, value]) => {
    const definition = byName.get(name);
    if (!definition) warn(messages.unknownIn({ source, setting: name }));
    if (!definition || value === undefined) return false;
    if (definition.accepts(value)) return true;
    throw invalid(
      messages.wrongValue({ source, setting: name, expected: definition.expected(), value: JSON.stringify(value) }),
    );
  });
  return Object.fromEntries(known);
}

/** Reads a setting as typed on a command line or in a variable: text as it is, a list with commas, or JSON. */
export function settingFromText(name: string, typed: string): unknown {
  const fallback = byName.get(name)?.fallback;
  if (typeof fallback === "string") return typed;
  if (Array.isArray(fallback) && !typed.trim().startsWith("["))
    return typed
      .trim()
      .split(/\s*[,，]\s*/)
      .filter(Boolean);
  return parseJsonOr(typed, typed);
}

export function settingsFromVariables(variables: NodeJS.ProcessEnv): Record<string, unknown> {
  const found: Record<string, unknown> = {};
  for (const [name, { variable }] of byName) {
    const typed = variable && variables[variable];
    if (typed) found[name] = settingFromText(name, typed);
  }
  return found;
}
