import type { Message } from "../base/messages/message.js";
import type { Environment } from "../base/settings/environment.js";
import type { Fields } from "./fields.js";
import type { EventKind } from "./hook-events.js";
import type { Host } from "./host.js";
import type { HostFiles } from "./host-files.js";
import type { SkillRoot } from "./skill-root.js";

/** How `install` sets up one host. No hook loads this. */
export interface Setup {
  readonly host: Host;
  files(environment: Environment): SettingsFile[];
  readonly hookEntry?: HookEntry;
  /** Set if the host refuses the prompt when a hook's program is missing. */
  readonly mustAnswer?: boolean;
  readonly listing?: Listing;
  /** Brings the hooks and the server in place of their entries in `files`. */
  readonly plugin?: HostPlugin;
  /** What the user still has to do. */
  nextStep(listingIsReplaced: boolean): Message;
}

/** One item of an event's list. Default: a group with one command, and its time limit in seconds. */
export type HookEntry = (command: string, seconds: number, kind: EventKind) => object;

/** A settings file, and what `install` puts in it. One in TOML takes no hooks, and one key to shrink. */
export interface SettingsFile {
  readonly path: string;
  readonly hooks?: {
    /** Keys that a file with hooks must have. */
    readonly required?: Fields;
    allOff?(settings: Fields): boolean;
  };
  readonly server?: {
    /** Where MCP servers may stand. The last that exists is used, or else the first. */
    readonly under: readonly (readonly string[])[];
    /** Default: `{command, args}`. */
    entry?(command: string, args: string[]): Fields;
  };
  /** Shrinking the listing sets `keys` to `value` in the table `under`. Without `keys`, it is only ever undone. */
  readonly shrink?: {
    readonly under: string;
    readonly value: unknown;
    keys?(skills: readonly ListedSkill[]): string[];
  };
  /** What the host writes here when it installs our plugin from a folder. */
  plugin?(folder: string): Declaration[];
  /** For a file that is wholly ours: its code, given the words that run the hook. */
  module?(hook: readonly string[], dist: string): string;
}

export interface Declaration {
  readonly under: string;
  readonly key: string;
  readonly value: unknown;
}

export interface ListedSkill extends Pick<SkillRoot, "scope"> {
  readonly name: string;
  readonly description: string;
}

/** The list of skills that a host puts in every request, where `install --shrink` can replace it. */
export interface Listing {
  /** What replacing it does, in words for the user. */
  effect(): Message;
  /** About the tokens that leave every request, and those that come in their place. */
  tokens(skills: readonly ListedSkill[]): { readonly out: number; readonly in: number };
}

/** About what the hooks put in a replaced listing's place: the likeliest names, and how to search. */
export const STAND_IN_TOKENS = 450;

/** The name of the plugin, its marketplace and the MCP server. */
export const OUR_NAME = "repertoire";
export const PLUGIN_ID = "repertoire@repertoire";

export interface HostPlugin {
  /** The host's oldest version that is known to run it. */
  readonly since: string;
  /** The files that are written for it, by their paths from the top of the package. */
  files(parts: PluginParts): Readonly<Record<string, object | string>>;
  /** How the plugin in the package starts the program, on a machine of which it knows nothing. */
  shipped(version: string): PluginStart;
  readonly hookEntry?: HookEntry;
  /** Set if the plugin replaces the listing by itself, with no setting. */
  readonly listing?: Listing;
  /** The arguments of the host's own commands. */
  add(folder: string): string[][];
  readonly update: readonly (readonly string[])[];
  readonly remove: readonly (readonly string[])[];
  /** What those commands need in their environment. */
  readonly variables?: Readonly<Record<string, string>>;
  installed(environment: Environment, files: HostFiles): InstalledPlugin | undefined;
}

export interface InstalledPlugin {
  /** A folder, or the address of a repository. */
  readonly source: string;
  /** Undefined if only its marketplace is there. */
  readonly enabled: boolean | undefined;
}

export interface PluginStart {
  /** A line for the host's shell. */
  readonly hook: string;
  /** The same as words. Left out where they depend on the plugin's folder. */
  readonly hookWords?: readonly string[];
  readonly server: Fields;
}

export interface PluginParts extends PluginStart {
  /** `name`, `version` and `description`. */
  readonly about: Fields;
  /** The entries, by event. */
  readonly hooks: Fields;
}
