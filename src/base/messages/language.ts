import { tryOr } from "../errors.js";
import type { Language } from "./message.js";

/** The first of these locales or language tags that there are wordings for. Every Chinese one gets simplified. */
function firstKnown(tags: readonly string[]): Language {
  const known = tags.map((tag) => /^(en|zh)(?![a-z])/i.exec(tag.trim())?.[1]).find(Boolean);
  return known?.toLowerCase() === "zh" ? "zh" : "en";
}

/** The `language` setting, or for `auto` the locale, read as gettext reads it. */
export function userLanguage(setting: Language | "auto", variables: NodeJS.ProcessEnv): Language {
  if (setting !== "auto") return setting;
  const locale = variables.LC_ALL || variables.LC_MESSAGES || variables.LANG;
  if (locale === "C" || locale === "POSIX") return "en";
  const preferred = variables.LANGUAGE?.split(":") ?? [];
  return firstKnown([...preferred, ...(locale ? [locale] : systemLocales())]);
}

/** Windows sets no variable, nor does macOS for a program that no terminal started. */
function systemLocales(): string[] {
  if (process.platform === "win32") return [Intl.DateTimeFormat().resolvedOptions().locale];
  if (process.platform !== "darwin") return [];
  const { execFileSync } = process.getBuiltinModule("node:child_process");
  const read = (): string =>
    execFileSync("/usr/bin/defaults", ["read", "-g", "AppleLanguages"], { encoding: "utf8", stdio: "pipe" });
  return tryOr(read, "").match(/[\w-]+/g) ?? [];
}

/** From an Accept-Language header, such as `zh-TW,zh;q=0.9,en;q=0.8`. */
export function acceptedLanguage(header = ""): Language {
  const weightOf = (range: string): number => Number(/;\s*q=([\d.]+)/i.exec(range)?.[1] ?? 1);
  const ranges = header.split(",").filter((range) => weightOf(range) > 0);
  return firstKnown(ranges.sort((one, other) => weightOf(other) - weightOf(one)));
}
