import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { batchesOf } from "../../base/collections.js";
import { textOf, tryOr } from "../../base/errors.js";
import { makePrivateFolder, readBytesIfPresent, rename, writeAtomically } from "../../base/files.js";
import { contentHash } from "../../base/hash.js";
import type { Environment } from "../../base/settings/environment.js";
import { withFolderLock } from "../../base/store/folder-lock.js";
import { messages } from "../messages.js";
import { readSkillFiles, type SkillFile, writeSkillFiles } from "../skill-files.js";
import { versionOf } from "../versions.js";
import { removeFolder } from "../write-folder.js";
import type { Membership } from "./membership.js";

export interface SkillVersion {
  /** The skill's key. */
  readonly skill: string;
  readonly version: string;
}

export interface Listing {
  /** Changes whenever the skills do. */
  readonly stamp: string;
  readonly skills: readonly SkillVersion[];
}

/** Where a team's skills come from: its database, or one of its servers. */
export interface SkillSource {
  stamp(): Promise<string>;
  list(): Promise<Listing>;
  /** The files of each, in the order asked. */
  read(skills: readonly SkillVersion[]): Promise<SkillFile[][]>;
}

export const SKILLS_PER_READ = 100;
const UNKNOWN = "";
const STAMP_FILE = "mark";

/** A key as a folder's name. One that is unsafe there gets a hash, so that no two share a folder. */
export function folderNameFor(key: string): string {
  if (/^[\p{L}\p{N}][\p{L}\p{N}.-]{0,63}$/u.test(key)) return key;
  return `${key.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 40)}-${contentHash(key)}`;
}

/** The stamp of the listing that the mirror holds; empty during an update, and undefined before the first. */
export const mirroredStamp = ({ folder }: Membership): string | undefined =>
  readBytesIfPresent(join(folder, STAMP_FILE))?.toString();

function saveStamp({ folder }: Membership, stamp: string): void {
  writeAtomically(join(folder, STAMP_FILE), stamp, { durable: false });
}

/** The version in each folder of the mirror. It is a cache, so a damaged one only costs fetching again. */
function mirroredVersions({ folder }: Membership): Map<string, string> {
  const file = join(folder, "versions.json");
  return tryOr(() => new Map(JSON.parse(readFileSync(file, "utf8")).versions), new Map());
}

function saveVersions({ folder }: Membership, versions: ReadonlyMap<string, string>): void {
  writeAtomically(join(folder, "versions.json"), JSON.stringify({ format: 1, versions: [...versions] }), {
    durable: false,
  });
}

export interface UpdateOptions {
  /** Also reads every folder, and puts back what was edited or lost. */
  readonly thorough?: boolean;
  /** Ends the wait for another process that is updating the mirror. */
  readonly signal?: AbortSignal;
}

/** Makes the mirror hold what the source does, and returns its stamp. */
export async function updateMirror(
  environment: Environment,
  mirror: Membership,
  source: SkillSource,
  { thorough = false, signal }: UpdateOptions = {},
): Promise<string> {
  const latest = await source.stamp();
  const isCurrent = (): boolean => !thorough && latest === mirroredStamp(mirror);
  if (isCurrent()) return latest;
  const update = async (): Promise<string> => (isCurrent() ? latest : refill(environment, mirror, source, thorough));
  return withFolderLock(mirror.folder, update, signal);
}

async function refill(
  environment: Environment,
  mirror: Membership,
  source: SkillSource,
  thorough: boolean,
): Promise<string> {
  // Read under the lock, so that an older listing never overwrites a newer.
  const { stamp, skills } = await source.list();
  const versions = mirroredVersions(mirror);
  const isUpToDate = ({ skill, version }: SkillVersion): boolean => {
    const name = folderNameFor(skill);
    return versions.get(name) === version && (!thorough || isIntact(environment, join(mirror.skills, name), version));
  };
  const stale = skills.filter((skill) => !isUpToDate(skill));

  // Noted first, so that a crash leaves nothing counted as current that is not.
  saveStamp(mirror, UNKNOWN);
  for (const { skill } of stale) versions.set(folderNameFor(skill), UNKNOWN);
  const wanted = new Set(skills.map(({ skill }) => folderNameFor(skill)));
  for (const name of versions.keys()) if (!wanted.has(name)) versions.delete(name);
  saveVersions(mirror, versions);
  makePrivateFolder(mirror.skills);
  for (const name of readdirSync(mirror.skills)) {
    if (!wanted.has(name)) swapIn(mirror, join(mirror.skills, name), undefined);
  }
  await fetchInto(environment, mirror, source, stale, versions).finally(() => saveVersions(mirror, versions));
  if (![...versions.values()].includes(UNKNOWN)) saveStamp(mirror, stamp);
  return stamp;
}

function isIntact({ settings }: Environment, folder: string, version: string): boolean {
  return tryOr(() => versionOf(readSkillFiles(folder, settings)) === version, false);
}

async function fetchInto(
  { notice, progress }: Environment,
  mirror: Membership,
  source: SkillSource,
  stale: readonly SkillVersion[],
  versions: Map<string, string>,
): Promise<void> {
  let done = 0;
  for (const batch of batchesOf(stale, SKILLS_PER_READ)) {
    const contents = await source.read(batch);
    for (const [index, { skill, version }] of batch.entries()) {
      try {
        swapIn(mirror, join(mirror.skills, folderNameFor(skill)), contents[index]!);
        versions.set(folderNameFor(skill), version);
      } catch (error) {
        notice(messages.notCopied({ skill, problem: textOf(error) }));
      }
    }
    done += batch.length;
    if (stale.length > SKILLS_PER_READ) progress({ activity: messages.copying(), done, total: stale.length });
  }
}

/** Replaces or removes a whole folder by renaming, so that no reader meets a mix of two versions. Hold the lock. */
export function swapIn({ folder }: Membership, target: string, files: readonly SkillFile[] | undefined): void {
  const [draft, old] = [join(folder, "draft"), join(folder, "old")];
  for (const leftover of [draft, old]) removeFolder(leftover);
  if (files) writeSkillFiles(draft, files);
  if (existsSync(target)) rename(target, old);
  if (files) rename(draft, target);
  removeFolder(old);
}
