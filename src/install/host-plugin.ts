import { existsSync } from "node:fs";
import { isAbsolute, join, sep } from "node:path";
import { failed } from "../base/errors.js";
import { realFolder } from "../base/paths.js";
import { onPath } from "../base/processes.js";
import { type ProcessResult, runProcess } from "../base/run-process.js";
import { inScratch } from "../base/scratch.js";
import type { Environment } from "../base/settings/environment.js";
import { brief } from "../base/text.js";
import type { Host } from "../hosts/host.js";
import { HostFiles } from "../hosts/host-files.js";
import type { InstalledPlugin, Setup } from "../hosts/setup.js";
import { hookCommand, hookWords, mcpCommand } from "./entries.js";
import type { Launch } from "./install-record.js";
import { messages } from "./messages.js";
import { localPluginFiles } from "./plugin-files.js";
import { type OwnFile, outdatedIn } from "./sync-folder.js";
import { isOlder } from "./versions.js";

/** Arguments for the host's program. */
export type Commands = readonly (readonly string[])[];

/** What it takes for a host to run our plugin. */
export interface PluginPlan {
  /** For `pluginFolder`. None if the user's own installation of the plugin stays. */
  readonly files: readonly OwnFile[];
  readonly remove: Commands;
  readonly add: Commands;
  readonly update: Commands;
}

export const pluginFolder = (home: string, { name }: Host): string => join(home, "plugins", name);

export const installedPlugin = (environment: Environment, { plugin }: Setup): InstalledPlugin | undefined =>
  plugin?.installed(environment, new HostFiles());

export const hasProgram = ({ variables }: Environment, { name }: Host): boolean => onPath(name, variables).length > 0;

/** Undefined if the host is to be set up through its settings. */
export async function planPlugin(
  environment: Environment,
  setup: Setup,
  launch: Launch,
): Promise<PluginPlan | undefined> {
  const { host, plugin, mustAnswer } = setup;
  if (!plugin) return undefined;
  const folder = pluginFolder(environment.home, host);
  const start = {
    hook: hookCommand(launch, host.name, mustAnswer),
    hookWords: hookWords(launch, host.name),
    server: mcpCommand(launch),
  };
  const files = localPluginFiles(setup, start, environment.settings.hookTimeoutSeconds);
  const nothing = { files, remove: [], add: [], update: [] };
  const present = installedPlugin(environment, setup);
  if (present?.enabled !== undefined) {
    const { source } = present;
    if (isAbsolute(source) && realFolder(source) === realFolder(folder)) {
      // Updating would also switch it on.
      return present.enabled && outdatedIn(folder, files).length > 0 ? { ...nothing, update: plugin.update } : nothing;
    }
    const isForAnotherHome = source.endsWith(pluginFolder(sep, host));
    const isGone = isAbsolute(source) && !existsSync(source);
    // The plugin that the user installed takes no options.
    if (!isForAnotherHome && !isGone && launch.options.length === 0) return { ...nothing, files: [] };
  } else if (isOlder(await versionOf(environment, host), plugin.since)) return undefined;
  return { ...nothing, remove: present ? plugin.remove : [], add: plugin.add(folder) };
}

/** Stops at the first command that fails. */
export async function runCommands(
  environment: Environment,
  { host, plugin }: Setup,
  commands: Commands,
): Promise<void> {
  for (const words of commands) {
    const { exitCode, stdout, stderr } = await runHost(environment, host, words, () => plugin!.variables);
    if (exitCode === 0) continue;
    const command = [host.name, ...words].join(" ");
    throw failed(messages.commandFailed({ command, output: brief(stderr.trim() || stdout.trim(), 300) }));
  }
}

/** By environment and host, as a dialogue plans several times and a host can take seconds to start. */
const versions = new WeakMap<Environment, Record<string, Promise<string>>>();

/** Empty if the host's program is not there. */
function versionOf(environment: Environment, host: Host): Promise<string> {
  const known = versions.get(environment) ?? {};
  versions.set(environment, known);
  known[host.name] ??= hasProgram(environment, host) ? askVersion(environment, host) : Promise.resolve("");
  return known[host.name]!;
}

/** With its folders moved away, as a host may write there even for this, and a dry run must not. */
async function askVersion(environment: Environment, host: Host): Promise<string> {
  const moved = (scratch: string) => Object.fromEntries((host.variables ?? []).map((name) => [name, scratch]));
  const { stdout } = await runHost(environment, host, ["--version"], moved).catch(() => ({ stdout: "" }));
  return /\d+\.\d+\.\d+/.exec(stdout)?.[0] ?? "";
}

/** In an empty folder, so that no project's settings count. */
function runHost(
  { variables }: Environment,
  { name }: Host,
  words: readonly string[],
  further: (scratch: string) => NodeJS.ProcessEnv | undefined,
): Promise<ProcessResult> {
  return inScratch((cwd) =>
    runProcess([name, ...words], { cwd, env: { ...variables, ...further(cwd) }, seconds: 60, maxCharacters: 10_000 }),
  );
}
