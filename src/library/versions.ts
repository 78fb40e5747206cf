import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { batchesOf } from "../base/collections.js";
import { failed, notFound } from "../base/errors.js";
import { makePrivateFolder, rename } from "../base/files.js";
import { contentHash, sha256 } from "../base/hash.js";
import { atomically, insertNew, type Store } from "../base/store/store.js";
import { type FileLimits, isSkillFileName, readSkillFiles, type SkillFile, writeSkillFiles } from "./skill-files.js";
import { messages } from "./version-messages.js";

interface ManifestEntry {
  readonly path: string;
  readonly blob: string;
  readonly executable: boolean;
}

function manifestOf(files: readonly SkillFile[]): ManifestEntry[] {
  return files
    .map(({ path, content, executable }) => ({ path, blob: sha256(content), executable }))
    .sort((one, other) => (one.path < other.path ? -1 : 1));
}

/** Permissions are left out of the name, as Windows has none to agree on. */
const nameOf = (manifest: readonly ManifestEntry[]): string =>
  contentHash(JSON.stringify(manifest.map(({ path, blob }) => [path, blob])));

/** The version that these files are: the same files have the same version on every machine. */
export function versionOf(files: readonly SkillFile[]): string {
  return nameOf(manifestOf(files));
}

/** Keeps a folder as it now stands, and returns its version. */
export function storeVersion(store: Store, skill: string, folder: string, limits: FileLimits): Promise<string> {
  return storeFiles(store, skill, readSkillFiles(folder, limits));
}

export async function storeFiles(store: Store, skill: string, files: readonly SkillFile[]): Promise<string> {
  const version = versionOf(files);
  if (!(await hasVersion(store, skill, version))) await storeVersions(store, [{ skill, files }]);
  return version;
}

/** Keeps the files of many skills in a few statements. */
export async function storeVersions(
  store: Store,
  skills: readonly { readonly skill: string; readonly files: readonly SkillFile[] }[],
): Promise<void> {
  const contents = new Map(
    skills.flatMap(({ files }) => files.map(({ content }) => [sha256(content), content] as const)),
  );
  const rows = skills.map(({ skill, files }) => {
    const manifest = manifestOf(files);
    return { version: nameOf(manifest), skill, at: Date.now(), files: manifest };
  });
  await atomically(store, async (transaction) => {
    // In one order, or two writers of the same files could deadlock.
    for (const hashes of batchesOf([...contents.keys()].sort(), 100)) {
      const blobs = hashes.map((hash) => ({ hash, content: contents.get(hash)!.toString("base64") }));
      await insertNew(transaction, "blobs", blobs);
    }
    await insertNew(transaction, "versions", rows);
  });
}

export async function hasVersion(store: Store, skill: string, version: string): Promise<boolean> {
  const stored = store.selectFrom("versions").select("at").where("version", "=", version).where("skill", "=", skill);
  return (await stored.executeTakeFirst()) !== undefined;
}

export async function readVersion(store: Store, version: string): Promise<SkillFile[]> {
  return (await readVersions(store, [version]))[0]!;
}

/** The files of each, in the order asked. */
export async function readVersions(store: Store, versions: readonly string[]): Promise<SkillFile[][]> {
  const manifests = new Map<string, ManifestEntry[]>();
  for (const some of batchesOf(versions)) {
    const rows = await store.selectFrom("versions").select(["version", "files"]).where("version", "in", some).execute();
    for (const { version, files } of rows) manifests.set(version, JSON.parse(files));
  }
  const contents = new Map<string, string>();
  for (const hashes of batchesOf([...manifests.values()].flat().map(({ blob }) => blob))) {
    for (const { hash, content } of await store.selectFrom("blobs").selectAll().where("hash", "in", hashes).execute()) {
      contents.set(hash, content);
    }
  }
  return versions.map((version) => {
    const manifest = manifests.get(version);
    if (!manifest) throw notFound(messages.missing({ version }));
    return manifest.map(({ path, blob, executable }) => {
      const content = contents.get(blob);
      if (content === undefined) throw failed(messages.damaged({ version, path }));
      return { path, executable, content: Buffer.from(content, "base64") };
    });
  });
}

/** Where `checkoutVersion` puts a version. */
export function versionFolder(home: string, version: string): string {
  return join(home, "cache", "versions", version);
}

/** A folder in the home that holds the version's files. It is shared, so treat it as read-only. */
export async function checkoutVersion(store: Store, home: string, version: string): Promise<string> {
  const folder = versionFolder(home, version);
  if (/^[\da-f]+$/.test(version) && existsSync(folder)) return folder;
  const files = await readVersion(store, version);
  makePrivateFolder(dirname(folder));
  const draft = mkdtempSync(`${folder}.`);
  try {
    writeSkillFiles(draft, files);
    rename(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    // Another process may have got there first.
    if (!existsSync(folder)) throw error;
  }
  return folder;
}

/** The version that a folder holds, or null if it holds no skill. */
export function versionIn(folder: string, limits: FileLimits): string | null {
  return versionOrNull(skillFilesIn(folder, limits));
}

export function skillFilesIn(folder: string, limits: FileLimits): SkillFile[] {
  const files = existsSync(folder) ? readSkillFiles(folder, limits) : [];
  return files.some(({ path }) => isSkillFileName(path)) ? files : [];
}

export const versionOrNull = (files: readonly SkillFile[]): string | null =>
  files.length > 0 ? versionOf(files) : null;
