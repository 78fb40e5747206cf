import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { messageOf, RepertoireError } from "../base/errors.js";
import { packagePath } from "../base/package-files.js";
import { resolveEnvironment } from "../base/settings/environment.js";
import type { FileNotes, Wish } from "../hosts/install/config-files.js";
import { type HostName, hostNames } from "../hosts/install/host-names.js";
import { type HostSetup, hostSetups, isPresent } from "../hosts/install/host-setups.js";
import { noteInstallation, readInstallations } from "../hosts/install/install-record.js";
import { type Launch, lastingNodePath } from "../hosts/install/launch.js";
import type { Workspace } from "../workspace/workspace.js";
import {
  applyRewrite,
  changesFile,
  describeRewrite,
  type FileChange,
  type Rewrite,
  readOriginal,
} from "./file-changes.js";
import { listedBy } from "./listing.js";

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
  const { home, settings } = workspace;
  const setups = hostSetups(workspace).filter((setup) =>
    options.hosts?.length ? options.hosts.includes(setup.host) : isPresent(setup, workspace),
  );
  if (setups.length === 0) {
    throw new RepertoireError("not-found", `No coding agent was found. Name one: ${hostNames.join(", ")}.`);
  }
  const snapshot = await workspace.catalog.current();
  const plain: Wish = { launch: launchOf(workspace), timeoutSeconds: settings.hookTimeoutSeconds };

  return forEachHost(setups, options, (setup) => {
    const earlier = readInstallations(home)[setup.host];
    const originals = setup.files.map(({ path }) => readOriginal(path));
    const edit = (wish: Wish): (Rewrite & { notes: FileNotes })[] =>
      setup.files.map((file, index) => {
        const original = originals[index]!;
        const notes = original.bytes ? (earlier?.files[file.path] ?? {}) : { created: true };
        return { original, ...file.add(original.text, wish, notes) };
      });
    const { skills, tokensSaved } = listedBy(setup, snapshot, settings);
    const without = edit(plain);
    const chosen = options.shrink === true || (options.shrink || []).includes(setup.host);
    const shrunk =
      tokensSaved > 0 ? edit({ ...plain, shrink: { skills, tokens: settings.codexListingTokens } }) : without;
    const shrinks = shrunk.some(({ text }, index) => text !== without[index]!.text);
    const rewrites = chosen ? shrunk : without;

    const files = Object.fromEntries(rewrites.map(({ original, notes }) => [original.path, notes]));
    const installation = { at: earlier?.at ?? Date.now(), launch: plain.launch, files };
    // First, so that `uninstall` knows of whatever a crash leaves written.
    if (!options.dryRun && !isDeepStrictEqual(installation, earlier)) noteInstallation(home, setup.host, installation);
    return {
      changes: carryOut(rewrites, options),
      shrink: shrinks ? { tokensSaved, effect: setup.listing!.effect, chosen } : undefined,
      nextStep: setup.nextStep,
    };
  });
}

export async function uninstall(workspace: Workspace, options: UninstallOptions = {}): Promise<InstallReport> {
  const setups = hostSetups(workspace).filter(({ host }) => !options.hosts?.length || options.hosts.includes(host));
  return forEachHost(setups, options, ({ host, files }) => {
    const earlier = readInstallations(workspace.home)[host];
    const rewrites = files.map((file): Rewrite => {
      const original = readOriginal(file.path);
      const notes = earlier?.files[file.path] ?? {};
      // A file that never named us is not ours to judge, however broken it is.
      const text =
        notes.shrunk?.length || original.text.includes("repertoire")
          ? file.remove(original.text, notes)
          : original.text;
      return { original, text: text === "" && notes.created ? undefined : text };
    });
    const changes = carryOut(rewrites, options);
    if (earlier && !options.dryRun) noteInstallation(workspace.home, host, undefined);
    return { changes };
  });
}

function forEachHost(
  setups: readonly HostSetup[],
  { dryRun }: UninstallOptions,
  change: (setup: HostSetup) => Omit<HostChanges, "host" | "title">,
): InstallReport {
  const hosts = setups.map((setup): HostChanges => {
    const { host, title } = setup;
    try {
      return { host, title, ...change(setup) };
    } catch (error) {
      return { host, title, changes: [], problem: messageOf(error) };
    }
  });
  return { applied: !dryRun, hosts };
}

function carryOut(rewrites: readonly Rewrite[], { dryRun }: UninstallOptions): FileChange[] {
  const real = rewrites.filter(changesFile);
  if (!dryRun) for (const rewrite of real) applyRewrite(rewrite);
  return real.map(describeRewrite);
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
