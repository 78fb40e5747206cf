import { rmSync } from "node:fs";
import { failed, textOf } from "../base/errors.js";
import { readTextIfPresent } from "../base/files.js";
import type { Text } from "../base/messages/message.js";
import type { Environment } from "../base/settings/environment.js";
import type { ListedSkill, SettingsFile, Setup } from "../hosts/setup.js";
import { applyRewrites, type FileChange } from "./file-changes.js";
import {
  type Commands,
  installedPlugin,
  type PluginPlan,
  planPlugin,
  pluginFolder,
  runCommands,
} from "./host-plugin.js";
import { type Installation, type Launch, MARK, noteInstallation, readInstallations } from "./install-record.js";
import { messages } from "./messages.js";
import { keepingLayout, rewriteFor } from "./settings-edits.js";
import { syncFolder } from "./sync-folder.js";
import { pluginEntries, settingsEntries } from "./wanted-entries.js";

export interface Changes {
  readonly changes: readonly FileChange[];
  /** The host's own commands that are run, each as one line. */
  readonly commands: readonly string[];
  /** Set if the host runs our plugin, in place of hooks and a server in its settings. */
  readonly plugin?: boolean;
  /** Why its settings were edited, though the plugin was tried. */
  readonly fallback?: Text;
  /** Set where replacing the host's own listing saves tokens and is not done yet, or is done here. */
  readonly shrink?: { readonly tokensSaved: number; readonly effect: Text; readonly chosen: boolean };
  /** Set if its own listing changes, which need not show in any of its files. */
  readonly listing?: "replace" | "restore";
  readonly nextStep?: Text;
}

export interface Wanted {
  readonly launch: Launch;
  /** Those that the host lists. */
  readonly skills: readonly ListedSkill[];
  /** Undefined keeps the earlier choice. */
  readonly shrink: boolean | undefined;
  readonly dryRun?: boolean;
}

/** Sets up one host: with the plugin where it takes that, and otherwise through its settings. */
export async function setUpHost(environment: Environment, setup: Setup, wanted: Wanted): Promise<Changes> {
  const plan = await planPlugin(environment, setup, wanted.launch);
  if (!plan) return editSettings(environment, setup, wanted);
  // A file that cannot be edited stops it before the host's commands run.
  const preview = editSettings(environment, setup, { ...wanted, dryRun: true }, plan);
  if (wanted.dryRun) return preview;

  const folder = pluginFolder(environment.home, setup.host);
  const run = (commands: Commands): Promise<void> => runCommands(environment, setup, commands);
  syncFolder(folder, plan.files);
  let fallback: Text | undefined;
  await keepingLayout(setup.files(environment), async () => {
    await removePlugin(environment, setup, plan.remove);
    await run(plan.update);
    // An organisation's policy may forbid plugins.
    await run(plan.add).catch(async (error: unknown) => {
      fallback = textOf(error);
      await removePlugin(environment, setup, setup.plugin!.remove);
      rmSync(folder, { recursive: true, force: true });
    });
  });
  return fallback
    ? { ...editSettings(environment, setup, wanted), fallback }
    : editSettings(environment, setup, wanted, plan);
}

/** Takes out of one host whatever of ours it has, whoever put it there. */
export async function clearHost(environment: Environment, setup: Setup, dryRun?: boolean): Promise<Changes> {
  const { home } = environment;
  const earlier = readInstallations(home)[setup.host.name];
  const files = setup.files(environment);
  const rewrites = () => files.map((file) => rewriteFor(file, {}, earlier?.files[file.path]));
  const remove = installedPlugin(environment, setup) ? setup.plugin!.remove : [];
  const commands = linesOf(setup, remove);
  const preview = applyRewrites(rewrites(), { dryRun: true });
  if (dryRun) return { changes: preview, commands };

  if (remove.length > 0) await keepingLayout(files, () => removePlugin(environment, setup, remove));
  const changes = applyRewrites(rewrites(), {});
  if (earlier) noteInstallation(home, setup.host.name, undefined);
  rmSync(pluginFolder(home, setup.host), { recursive: true, force: true });
  return { changes, commands };
}

/** A command fails where its part is gone already, so only what is left counts. Our editors clear a settings file. */
async function removePlugin(environment: Environment, setup: Setup, commands: Commands): Promise<void> {
  const problems: Text[] = [];
  for (const words of commands)
    await runCommands(environment, setup, [words]).catch((error) => problems.push(textOf(error)));
  if (problems.length === 0 || setup.files(environment).some(({ plugin }) => plugin)) return;
  if (installedPlugin(environment, setup)) throw failed(messages.pluginStays({ problem: problems[0] }));
}

function editSettings(environment: Environment, setup: Setup, wanted: Wanted, plan?: PluginPlan): Changes {
  const { home } = environment;
  const { launch, skills, dryRun } = wanted;
  const files = setup.files(environment);
  const earlier = readInstallations(home)[setup.host.name];
  const ownListing = plan && setup.plugin!.listing;
  const listing = ownListing ?? setup.listing;
  const tokens = listing?.tokens(skills) ?? { out: 0, in: 0 };
  const saves = tokens.out > tokens.in;
  const wasReplaced = listing !== undefined && isReplaced(earlier, files);
  const replaces = wanted.shrink === false ? false : wasReplaced || (saves && wanted.shrink === true);

  const rewrites = files.map((file) => {
    const shrinkKeys = replaces && !ownListing ? file.shrink?.keys?.(skills) : undefined;
    const entries = plan
      ? pluginEntries(file, launch, plan.add.length > 0 ? pluginFolder(home, setup.host) : undefined)
      : settingsEntries(setup, file, launch, environment.settings.hookTimeoutSeconds);
    return rewriteFor(file, { ...entries, shrinkKeys }, earlier?.files[file.path]);
  });
  // First, so that `uninstall` knows of whatever a crash leaves written.
  if (!dryRun) {
    noteInstallation(home, setup.host.name, {
      at: earlier?.at ?? Date.now(),
      launch,
      plugin: plan && true,
      replaced: replaces ? { tokensSaved: tokens.out } : undefined,
      files: Object.fromEntries(rewrites.flatMap(({ original, notes }) => (notes ? [[original.path, notes]] : []))),
    });
  }
  const isOffered = saves && !wasReplaced;
  return {
    changes: applyRewrites(rewrites, wanted),
    commands: plan ? linesOf(setup, [...plan.remove, ...plan.update, ...plan.add]) : [],
    plugin: plan && true,
    shrink: isOffered
      ? { tokensSaved: tokens.out - tokens.in, effect: listing!.effect(), chosen: replaces }
      : undefined,
    listing: replaces === wasReplaced ? undefined : replaces ? "replace" : "restore",
    nextStep: setup.nextStep(replaces),
  };
}

/** Earlier versions noted it only as the keys that they set. */
function isReplaced(earlier: Installation | undefined, files: readonly SettingsFile[]): boolean {
  const hasKeys = ({ path, shrink }: SettingsFile) =>
    earlier?.files[path]?.shrunk?.length || (shrink && readTextIfPresent(path)?.includes(MARK));
  return earlier?.replaced !== undefined || files.some(hasKeys);
}

const linesOf = ({ host }: Setup, commands: Commands): string[] =>
  commands.map((words) => [host.name, ...words].join(" "));
