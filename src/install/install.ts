import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { notFound, textOf } from "../base/errors.js";
import type { Text } from "../base/messages/message.js";
import { resolveEnvironment } from "../base/settings/environment.js";
import { type HostName, type HostSetup, setups } from "../hosts/registry.js";
import type { Workspace } from "../workspace/workspace.js";
import { hasProgram, installedPlugin } from "./host-plugin.js";
import { type Launch, readInstallations } from "./install-record.js";
import { listedBy } from "./listed-skills.js";
import { messages } from "./messages.js";
import { copyProgram, launchOfCopy, removeProgramCopy } from "./program-copy.js";
import { type Changes, clearHost, setUpHost } from "./set-up-host.js";

export interface UninstallOptions {
  /** Default: every host that is on this machine. */
  readonly hosts?: HostName[];
  /** Only say what would change. */
  readonly dryRun?: boolean;
}

export interface InstallOptions extends UninstallOptions {
  /** Also replace the own skill listing of every host that allows it, or of these. False gives the listings back. */
  readonly shrink?: boolean | HostName[];
}

export interface HostChanges extends Changes {
  readonly host: HostName;
  readonly title: string;
  /** Why the host could not be changed. The other hosts are not held up by it. */
  readonly problem?: Text;
}

export interface InstallReport {
  /** False for a dry run. */
  readonly applied: boolean;
  readonly hosts: readonly HostChanges[];
}

export async function install(workspace: Workspace, options: InstallOptions = {}): Promise<InstallReport> {
  const { hosts: named = [], dryRun, shrink } = options;
  const chosen = setups.filter(({ host }) =>
    named.length > 0 ? named.includes(host.name) : existsSync(host.folder(workspace)) || hasProgram(workspace, host),
  );
  if (chosen.length === 0) throw notFound(messages.noHost({ hosts: setups.map(({ host }) => host.name) }));
  const snapshot = await workspace.catalog.current();
  const launch = launchOf(workspace);
  if (!dryRun) copyProgram(workspace);

  return forEachHost(chosen, options, (setup) => {
    const { name } = setup.host;
    const replaces = Array.isArray(shrink) ? shrink.includes(name) || undefined : shrink;
    return setUpHost(workspace, setup, { launch, skills: listedBy(name, snapshot), shrink: replaces, dryRun });
  });
}

export async function uninstall(workspace: Workspace, options: UninstallOptions = {}): Promise<InstallReport> {
  const chosen = setups.filter(({ host }) => !options.hosts?.length || options.hosts.includes(host.name));
  const report = await forEachHost(chosen, options, (setup) => clearHost(workspace, setup, options.dryRun));
  if (!options.dryRun && !isInstalled(workspace)) removeProgramCopy(workspace.home);
  return report;
}

/** Whether any host still runs the program. */
export function isInstalled(workspace: Workspace): boolean {
  const installations = readInstallations(workspace.home);
  return setups.some((setup) => installations[setup.host.name] || installedPlugin(workspace, setup));
}

async function forEachHost(
  chosen: readonly HostSetup[],
  { dryRun }: UninstallOptions,
  change: (setup: HostSetup) => Promise<Changes>,
): Promise<InstallReport> {
  const hosts: HostChanges[] = [];
  for (const setup of chosen) {
    const changes = await change(setup).catch((error) => ({ changes: [], commands: [], problem: textOf(error) }));
    hosts.push({ host: setup.host.name, title: setup.host.title, ...changes });
  }
  return { applied: !dryRun, hosts };
}

/** Hooks get the home and the folders that `install` was given, but not those of the project that it ran in. */
function launchOf(workspace: Workspace): Launch {
  const { home, userHome, cwd, settings, variables } = workspace;
  const { skills: configured } = resolveEnvironment({ home, cwd, variables }).settings;
  const skills = isDeepStrictEqual(configured, settings.skills) ? [] : settings.skills;
  return {
    ...launchOfCopy(workspace),
    options: [
      ...(home === join(userHome, ".repertoire") ? [] : ["--home", home]),
      ...skills.flatMap((folder) => ["--skills", folder]),
    ],
  };
}
