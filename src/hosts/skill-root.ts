import { dirname } from "node:path";
import type { Text } from "../base/messages/message.js";

export interface SkillRoot {
  /** An absolute folder that holds skills, or is one. */
  readonly path: string;
  /** `given`: the user named it, in place of discovery. `shared` and `team`: a copy of a database's or a server's skills. */
  readonly scope: "given" | "project" | "user" | "plugin" | "shared" | "team";
  /** The hosts that read this folder themselves. */
  readonly hosts: readonly string[];
  /** The plugin that it belongs to; its skills also answer to `plugin:name`. */
  readonly plugin?: string;
  /** The folder of the project to which its skills apply, such as `packages/web`. */
  readonly part?: string;
}

/** Each host has its own name for the folder at a plugin's top that holds `plugin.json`. */
export const isManifestFolder = (name: string): boolean => /^\.[a-z]+-plugin$/.test(name);

/** What tells a skill of this root from another of its name, as in `plugin:name`. */
export const prefixOf = ({ plugin, part }: SkillRoot): string | undefined => plugin ?? part?.replaceAll("/", "-");

/** For a project's root, the folder that holds the host's own. */
export const projectFolderOf = ({ path }: SkillRoot): string => dirname(dirname(path));

export interface Discovery {
  /** Existing folders only. Where two hold a skill of one name, the earlier wins. */
  readonly roots: readonly SkillRoot[];
  /** Skills that the user switched off in a host: their keys, or the absolute paths of their folders. */
  readonly switchedOff: ReadonlySet<string>;
  /** Host settings that could not be read. */
  readonly problems: readonly { readonly path: string; readonly message: Text }[];
}
