import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf } from "../base/errors.js";
import type { Environment } from "../base/settings/environment.js";
import { hostFolders } from "./host-folders.js";
import { type HostSettings, statIfPresent, stringsOf, tableOf } from "./host-settings.js";
import type { SkillRoot } from "./skill-root.js";

/** The skill folders of Gemini CLI's extensions that are enabled in the working folder. They need not exist. */
export function extensionRoots(environment: Environment, settings: HostSettings): SkillRoot[] {
  const folder = join(hostFolders(environment).gemini, "extensions");
  let entries: string[];
  try {
    entries = statIfPresent(folder)?.isDirectory() ? readdirSync(folder).sort() : [];
  } catch (error) {
    settings.problems.push({ path: folder, message: `The folder cannot be read: ${messageOf(error)}` });
    return [];
  }
  return entries.flatMap((entry): SkillRoot[] => {
    const { type, source } = settings.read(join(folder, entry, ".gemini-extension-install.json"), /"link"/);
    const top = resolve(folder, type === "link" && typeof source === "string" ? source : entry);
    const { name } = settings.read(join(top, "gemini-extension.json"));
    if (typeof name !== "string") return [];
    const rules = stringsOf(tableOf(settings.read(join(folder, "extension-enablement.json"))[name]).overrides);
    if (isDisabledIn(environment.cwd, rules)) return [];
    return [{ path: join(top, "skills"), scope: "plugin", hosts: ["gemini"], plugin: name }];
  });
}

/** A rule is `/folder/`, with `*` after it for all below and `!` before it to disable. The last that matches wins. */
function isDisabledIn(cwd: string, rules: readonly string[]): boolean {
  const here = `/${cwd}/`.replace(/[\\/]+/g, "/");
  const ruling = rules.findLast((rule) => {
    const place = rule.replace(/^!/, "");
    return place.endsWith("*") ? here.startsWith(place.slice(0, -1)) : here === place;
  });
  return ruling?.startsWith("!") ?? false;
}
