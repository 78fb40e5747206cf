import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { isInside } from "../base/paths.js";
import type { Environment } from "../base/settings/environment.js";
import { hostFolders } from "./host-folders.js";
import { type HostSettings, itemsOf, stringsOf, type Table, tableOf } from "./host-settings.js";
import type { SkillRoot } from "./skill-root.js";

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

/** Where an organisation puts Claude Code's settings and skills. */
export const CLAUDE_MANAGED_FOLDER = MANAGED_FOLDERS[process.platform] ?? "/etc/claude-code";

/** One map in Claude Code's settings, merged as it merges them: managed over local over project over user. */
export function claudeSetting(environment: Environment, settings: HostSettings, name: string): Table {
  const files = [
    join(hostFolders(environment).claude, "settings.json"),
    ...[environment.project, environment.cwd].flatMap((folder) =>
      ["settings.json", "settings.local.json"].map((file) => join(folder, ".claude", file)),
    ),
    join(CLAUDE_MANAGED_FOLDER, "managed-settings.json"),
  ];
  return Object.assign({}, ...files.map((file) => tableOf(settings.read(file)[name])));
}

/** The skill folders of the plugins that are both installed and enabled. They need not exist. */
export function pluginRoots(environment: Environment, settings: HostSettings): SkillRoot[] {
  const enabled = Object.entries(claudeSetting(environment, settings, "enabledPlugins")).filter(([, on]) => on);
  if (enabled.length === 0) return [];
  const folder = environment.variables.CLAUDE_CODE_PLUGIN_CACHE_DIR || join(hostFolders(environment).claude, "plugins");
  const installed = tableOf(settings.read(join(folder, "installed_plugins.json")).plugins);
  return enabled.flatMap(([id]) => {
    const installs = itemsOf(installed[id]).map(tableOf);
    const install =
      installs.find(({ projectPath }) => typeof projectPath === "string" && isInside(projectPath, environment.cwd)) ??
      installs.find(({ projectPath }) => projectPath === undefined);
    if (typeof install?.installPath !== "string") return [];
    const plugin = id.split("@")[0]!;
    const paths = skillFoldersOf(resolve(folder, install.installPath), tableOf(install.entryDeclarations), settings);
    return paths.map((path): SkillRoot => ({ path, scope: "plugin", hosts: ["claude"], plugin }));
  });
}

function skillFoldersOf(top: string, marketplaceEntry: Table, settings: HostSettings): string[] {
  const manifest = settings.read(join(top, ".claude-plugin", "plugin.json"), /"skills"/);
  const listed = stringsOf(marketplaceEntry.skills);
  const declared = [...listed, ...stringsOf(manifest.skills)];
  // Plugins that share their marketplace's top folder each get only the skills that their entry lists.
  const sharesFolder = listed.length > 0 && /^\.\/?$/.test(String(marketplaceEntry.relativeSource));
  const isOneSkill = declared.length === 0 && !existsSync(join(top, "skills")) && existsSync(join(top, "SKILL.md"));
  const usual = sharesFolder ? [] : [isOneSkill ? "." : "skills"];
  return [...usual, ...declared].map((path) => resolve(top, path)).filter((path) => isInside(top, path));
}
