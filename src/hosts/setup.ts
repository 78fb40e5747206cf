import type { Environment } from "../base/settings/environment.js";
import type { Settings } from "../base/settings/settings.js";
import type { Fields } from "./fields.js";
import type { EventKind } from "./hook-events.js";
import type { Host } from "./host.js";

/** How `install` sets up one host. No hook loads this. */
export interface Setup {
  readonly host: Host;
  readonly listing?: Listing;
  files(environment: Environment): SettingsFile[];
  /** What the user still has to do. */
  readonly nextStep: string;
}

/** A settings file, and what `install` puts in it. One in TOML takes a server under one table, and one key to shrink. */
export interface SettingsFile {
  readonly path: string;
  readonly hooks?: {
    /** One item of an event's list. Default: a group with one command, and its time limit in seconds. */
    entry?(command: string, seconds: number, kind: EventKind): object;
    /** Keys that a file with hooks must have. */
    readonly required?: Fields;
    /** Set if the host refuses the prompt when a hook's program is missing. */
    readonly mustAnswer?: boolean;
    allOff?(settings: Fields): boolean;
  };
  readonly server?: {
    /** Where MCP servers may stand. The last that exists is used, or else the first. */
    readonly under: readonly (readonly string[])[];
    /** Default: `{command, args}`. */
    entry?(command: string, args: string[]): Fields;
  };
  /** Shrinking the listing sets `keys` to `value` in the table `under`. */
  readonly shrink?: { readonly under: string; readonly value: unknown; keys(skills: string[]): string[] };
}

/** The list of skills that a host puts in every prompt, where `install --shrink` can shorten it. */
export interface Listing {
  /** What shrinking does, in words for the user. */
  readonly effect: string;
  /** About what shrinking saves on every model call. */
  tokensSaved(skills: readonly { name: string; description: string; file: string }[], settings: Settings): number;
}
