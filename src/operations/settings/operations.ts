import { join } from "node:path";
import { z } from "zod";
import { RepertoireError } from "../../base/errors.js";
import { readJsonIfPresent, writeAtomically } from "../../base/files.js";
import { resolveTyped } from "../../base/settings/home.js";
import {
  checkSettings,
  definitionOf,
  definitions,
  type Settings,
  settingFromText,
} from "../../base/settings/settings.js";
import { setTrust } from "../../base/settings/trust.js";
import { defineOperation } from "../operation.js";

export interface SettingValue {
  readonly name: string;
  readonly value: unknown;
  readonly default: unknown;
  readonly about: string;
  readonly variable?: string;
}

function known(name: string): keyof Settings {
  if (definitionOf(name)) return name as keyof Settings;
  throw new RepertoireError("invalid", `"${name}" is not a setting. \`repertoire settings\` lists them.`);
}

/** Settings get pasted into bug reports, so keys and the passwords in URLs are not shown. */
function masked(name: string, value: unknown): unknown {
  if (typeof value !== "string" || value === "") return value;
  return /(key|token)$/i.test(name) ? "[hidden]" : value.replace(/(:\/\/[^:/@]*:|password=)[^@&]+/, "$1[hidden]");
}

export const showSettings = defineOperation({
  name: "settings",
  summary: "Show the settings in force.",
  role: "local",
  input: z.object({ name: z.string().optional() }),
  async run({ settings }, { name }): Promise<{ settings: SettingValue[] }> {
    const names = (name === undefined ? Object.keys(definitions) : [name]).map(known);
    return {
      settings: names.map((each) => {
        const { fallback, about, variable } = definitionOf(each)!;
        return { name: each, value: masked(each, settings[each]), default: fallback, about, variable };
      }),
    };
  },
});

/** Sets one of the user's settings from typed text; with no text, returns it to its default. */
export function changeSetting(home: string, name: string, typed: string | undefined): SettingChange {
  const file = join(home, "settings.json");
  const given = typed === undefined ? undefined : settingFromText(known(name), typed);
  const { skills } = checkSettings({ [name]: given }, "The new value", () => undefined);
  const value = skills?.map((folder) => resolveTyped(".", folder, process.env)) ?? given;
  const stored = readJsonIfPresent(file) as Record<string, unknown> | undefined;
  if (typed === undefined && !(name in (stored ?? {}))) known(name);
  writeAtomically(file, `${JSON.stringify({ ...stored, [name]: value }, null, 2)}\n`);
  return { name, value: masked(name, value ?? definitionOf(name)?.fallback), file };
}

export interface SettingChange {
  readonly name: string;
  readonly value: unknown;
  readonly file: string;
}

export const trust = defineOperation({
  name: "trust",
  summary: "Let the current project's settings and resident skills take effect, or stop them.",
  role: "local",
  input: z.object({ trusted: z.boolean() }),
  async run({ home, project }, { trusted }) {
    setTrust(home, project, trusted);
    return { project, trusted };
  },
});

export const settingsOperations = [showSettings, trust];
