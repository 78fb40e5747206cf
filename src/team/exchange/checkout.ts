import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { readJsonIfPresent } from "../../base/files.js";
import type { Environment } from "../../base/settings/environment.js";
import { setups } from "../../hosts/registry.js";
import { openCatalog } from "../../library/open-catalog.js";
import { isSkillFileName, readSkillFiles, type SkillFile } from "../../library/skill-files.js";
import type { Diagnostic } from "../../skill/skill.js";
import { isHidden } from "./wire.js";

/** A folder of skills that is pushed to a team, or pulled from it. */
export interface Checkout {
  readonly folder: string;
  /** Each skill's folder, by its key. */
  readonly paths: ReadonlyMap<string, string>;
  /** The version at which each skill was last pulled. */
  readonly bases: ReadonlyMap<string, string>;
  readonly diagnostics: readonly Diagnostic[];
  readonly commit: string | undefined;
  /** A skill's files, without the hidden ones and those that git ignores: those are where keys are kept. */
  filesIn(path: string): SkillFile[];
}

const BASES_FILE = ".repertoire-pulled.json";
const HOST_FOLDERS = [".agents", ...setups.map(({ host }) => host.projectFolder)];

export async function readCheckout(environment: Environment, folder: string): Promise<Checkout> {
  const skills = [folder, ...HOST_FOLDERS.map((name) => join(folder, name, "skills")).filter(existsSync)];
  const settings = { ...environment.settings, skills, teamServer: "" };
  const snapshot = await openCatalog({ ...environment, settings, oneShot: true }).current();
  const stored = readJsonIfPresent(join(folder, BASES_FILE)) as { versions?: Record<string, string> } | undefined;
  const ignored = new Set(git(folder, "ls-files", "-z", "--others", "--ignored", "--exclude-standard")?.split("\0"));
  return {
    folder,
    paths: new Map(snapshot.all().map(({ key, path }) => [key, path])),
    bases: new Map(Object.entries(stored?.versions ?? {})),
    diagnostics: snapshot.diagnostics,
    commit: git(folder, "rev-parse", "--short", "HEAD")?.trim(),
    filesIn(path) {
      const files = existsSync(path) ? readSkillFiles(path, settings) : [];
      const isIgnored = (file: SkillFile): boolean =>
        ignored.has(relative(folder, join(path, file.path)).replaceAll(sep, "/"));
      // Where git ignores the whole skill, it says nothing about single files.
      const heedsGit = !files.some((file) => isSkillFileName(file.path) && isIgnored(file));
      return files.filter((file) => !isHidden(file) && !(heedsGit && isIgnored(file)));
    },
  };
}

export function writeBases(folder: string, bases: ReadonlyMap<string, string>): void {
  const versions = Object.fromEntries([...bases].sort());
  writeFileSync(join(folder, BASES_FILE), `${JSON.stringify({ format: 1, versions }, null, 2)}\n`);
}

/** Undefined outside a checkout, and without git. */
function git(folder: string, ...words: string[]): string | undefined {
  // A checkout's own settings could name a program for git to run.
  const { status, stdout } = spawnSync("git", ["-c", "core.fsmonitor=false", ...words], {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 1 << 30,
  });
  return status === 0 ? stdout : undefined;
}
