import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { messageOf, RepertoireError } from "../base/errors.js";
import { packagePath } from "../base/package-files.js";
import { onPath } from "../base/processes.js";
import { resolveEnvironment } from "../base/settings/environment.js";
import { type HostName, type HostSetup, setups } from "../hosts/registry.js";
import type { SettingsFile } from "../hosts/setup.js";
import type { Workspace } from "../workspace/workspace.js";
import { entriesFor } from "./entries.js";
import { applyRewrites, type FileChange, type Rewrite, readOriginal } from "./file-changes.js";
import { type FileNotes, type Launch, noteInstallation, readInstallations } from "./install-record.js";
import { addToJson, removeFromJson } from "./json-settings.js";
import { listedBy } from "./listed-skills.js";
import { residueOf, withoutResidue } from "./residue.js";
import { addToToml, removeFromToml } from "./toml-settings.js";

export interface UninstallOptions {
  /** Default: every host that is on this machine. */
  readonly hosts?: HostName[];
  /** Only say what would change. */
  readonly dryRun?: boolean;
}

export interface InstallOptions extends UninstallOptions {
  /** Also shrink the own skill listing of every host that allows it, or of these. */
  readonly shrink?: boolean | HostName[];
}

export interface HostChanges {
  readonly host: HostName;
  readonly title: string;
  readonly changes: readonly FileChange[];
  /** Why the host could not be changed. The other hosts are not held up by it. */
  readonly problem?: string;
  /** Set where shrinking the host's own listing would change a file, or does so here. */
  readonly shrink?: { readonly tokensSaved: number; readonly effect: string; readonly chosen: boolean };
  readonly nextStep?: string;
}

export interface InstallReport {
  /** False for a dry run. */
  readonly applied: boolean;
  readonly hosts: readonly HostChanges[];
}

export async function install(workspace: Workspace, options: InstallOptions = {}): Promise<InstallReport> {
  const { home, settings, variables } = workspace;
  const hosts = setups.filter(({ host: { name, folder } }) =>
    options.hosts?.length
      ? options.hosts.includes(name)
      : existsSync(folder(workspace)) || onPath(name, variables).length > 0,
  );
  if (hosts.length === 0) {
    throw new RepertoireError(
      "not-found",
      `No coding agent was found. Name one: ${setups.map(({ host }) => host.name).join(", ")}.`,
    );
  }
  const snapshot = await workspace.catalog.current();
  const launch = launchOf(workspace);

  return forEachHost(hosts, options, (setup) => {
    const { host } = setup;
    const earlier = readInstallations(home)[host.name];
    const edit = (shrunkSkills?: string[]): (Rewrite & { notes: FileNotes })[] =>
      setup.files(workspace).map((file) => {
        const original = readOriginal(file.path);
        const notes = original.bytes ? (earlier?.files[file.path] ?? {}) : { created: true };
        const shrinkKeys = (shrunkSkills && file.shrink?.keys(shrunkSkills)) ?? [];
        const entries = { ...entriesFor(host, file, launch, settings.hookTimeoutSeconds), shrinkKeys };
        const added = file.path.endsWith(".toml")
          ? { notes, text: addToToml(original.text, file, entries) }
          : addToJson(original.text, file, entries, notes);
        const isFirst = !earlier && withoutEntries(original.text, file, notes) === original.text;
        const residue = isFirst ? residueOf(withoutEntries(added.text, file, added.notes), original.text) : undefined;
        return { original, text: added.text, notes: residue ? { ...added.notes, residue } : added.notes };
      });
    const skills = listedBy(host.name, snapshot);
    const tokensSaved = setup.listing?.tokensSaved(skills, settings) ?? 0;
    const plain = edit();
    const shrunk = tokensSaved > 0 ? edit(skills.map(({ name }) => name)) : plain;
    const shrinks = shrunk.some(({ text }, index) => text !== plain[index]!.text);
    const chosen = options.shrink === true || (options.shrink || []).includes(host.name);
    const rewrites = chosen ? shrunk : plain;

    const files = Object.fromEntries(rewrites.map(({ original, notes }) => [original.path, notes]));
    const replaced = chosen && shrinks ? { tokensSaved } : earlier?.replaced;
    const installation = { at: earlier?.at ?? Date.now(), launch, files, ...(replaced && { replaced }) };
    // First, so that `uninstall` knows of whatever a crash leaves written.
    if (!options.dryRun && !isDeepStrictEqual(installation, earlier)) noteInstallation(home, host.name, installation);
    return {
      changes: applyRewrites(rewrites, options),
      shrink: shrinks ? { tokensSaved, effect: setup.listing!.effect, chosen } : undefined,
      nextStep: setup.nextStep,
    };
  });
}

export async function uninstall(workspace: Workspace, options: UninstallOptions = {}): Promise<InstallReport> {
  const hosts = setups.filter(({ host: { name } }) => !options.hosts?.length || options.hosts.includes(name));
  return forEachHost(hosts, options, (setup) => {
    const { name } = setup.host;
    const earlier = readInstallations(workspace.home)[name];
    const rewrites = setup.files(workspace).flatMap((file): Rewrite[] => {
      const original = readOriginal(file.path);
      const notes = earlier?.files[file.path] ?? {};
      // A file that never named us is left alone, however broken it is.
      if (!notes.shrunk?.length && !original.text.includes("repertoire")) return [];
      const text = withoutResidue(withoutEntries(original.text, file, notes), notes.residue);
      return [{ original, text: text === "" && notes.created ? undefined : text }];
    });
    const changes = applyRewrites(rewrites, options);
    if (earlier && !options.dryRun) noteInstallation(workspace.home, name, undefined);
    return { changes };
  });
}

function withoutEntries(text: string, file: SettingsFile, notes: FileNotes): string {
  return (file.path.endsWith(".toml") ? removeFromToml : removeFromJson)(text, file, notes);
}

function forEachHost(
  chosen: readonly HostSetup[],
  { dryRun }: UninstallOptions,
  change: (setup: HostSetup) => Omit<HostChanges, "host" | "title">,
): InstallReport {
  const hosts = chosen.map((setup): HostChanges => {
    const { host } = setup;
    try {
      return { host: host.name, title: host.title, ...change(setup) };
    } catch (error) {
      return { host: host.name, title: host.title, changes: [], problem: messageOf(error) };
    }
  });
  return { applied: !dryRun, hosts };
}

/** Hooks get the home and the folders that `install` was given, but not those of the project that it ran in. */
function launchOf({ home, userHome, cwd, settings, variables }: Workspace): Launch {
  const { skills: configured } = resolveEnvironment({ home, cwd, variables }).settings;
  const skills = isDeepStrictEqual(configured, settings.skills) ? [] : settings.skills;
  return {
    node: lastingNodePath(variables),
    script: packagePath("dist", "repertoire.cjs"),
    options: [
      ...(home === join(userHome, ".repertoire") ? [] : ["--home", home]),
      ...skills.flatMap((folder) => ["--skills", folder]),
    ],
  };
}

/** Homebrew and snap remove the running file at each upgrade, but keep their link to the current one. */
function lastingNodePath(variables: NodeJS.ProcessEnv): string {
  if (process.execPath.startsWith("/snap/node/")) return process.execPath.replace(/\/\d+\//, "/current/");
  const links = process.execPath.includes("/Cellar/") ? onPath("node", variables) : [];
  return links.find((path) => realpathSync(path) === process.execPath) ?? process.execPath;
}
