import { join } from "node:path";
import { readJsonIfPresent, writeAtomically } from "../../base/files.js";
import type { FileNotes } from "./config-files.js";
import type { HostName } from "./host-names.js";
import type { Launch } from "./launch.js";

export interface Installation {
  readonly at: number;
  readonly launch: Launch;
  /** By path. */
  readonly files: Readonly<Record<string, FileNotes>>;
}

type Installations = Partial<Record<HostName, Installation>>;

const fileIn = (home: string): string => join(home, "installed.json");

export function readInstallations(home: string): Installations {
  return (readJsonIfPresent(fileIn(home)) as { hosts?: Installations } | undefined)?.hosts ?? {};
}

export function noteInstallation(home: string, host: HostName, installation: Installation | undefined): void {
  const hosts = { ...readInstallations(home), [host]: installation };
  writeAtomically(fileIn(home), `${JSON.stringify({ format: 1, hosts }, null, 2)}\n`);
}
