import { join } from "node:path";
import { readJsonIfPresent, writeAtomically } from "../base/files.js";
import type { Residue } from "./residue.js";

/** How a host starts this program. Paths are absolute, as a host started from a desktop has another PATH. */
export interface Launch {
  readonly node: string;
  readonly script: string;
  /** Runs those two, and finds another Node when that one is gone. Windows has none. */
  readonly launcher?: string;
  /** `--home` and `--skills`, where they are not the defaults. */
  readonly options: readonly string[];
}

/** What a file cannot tell about itself when our entries are taken out again. */
export interface FileNotes {
  readonly created?: boolean;
  /** The containers that were there and empty before, as dotted paths. They stay. */
  readonly empty?: readonly string[];
  /** The keys that shrinking set, which look like the user's own. */
  readonly shrunk?: readonly string[];
  readonly residue?: Residue;
}

/** In a TOML file, this ends the lines that shrinking adds, in place of notes. */
export const MARK = " # set by repertoire";

export interface Installation {
  readonly at: number;
  readonly launch: Launch;
  /** Set if the host runs our plugin, in place of hooks and a server in its settings. */
  readonly plugin?: boolean;
  /** Set if the user chose to replace the host's own skill listing, with what that saved a request then. */
  readonly replaced?: { readonly tokensSaved: number };
  /** By path. */
  readonly files: Readonly<Record<string, FileNotes>>;
}

/** By the host's name. */
type Installations = Partial<Record<string, Installation>>;

const fileIn = (home: string): string => join(home, "installed.json");

export function readInstallations(home: string): Installations {
  return (readJsonIfPresent(fileIn(home)) as { hosts?: Installations } | undefined)?.hosts ?? {};
}

export function noteInstallation(home: string, host: string, installation: Installation | undefined): void {
  const hosts = { ...readInstallations(home), [host]: installation };
  writeAtomically(fileIn(home), `${JSON.stringify({ format: 1, hosts }, null, 2)}\n`);
}
