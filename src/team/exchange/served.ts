import { batchesOf } from "../../base/collections.js";
import { conflict, textOf } from "../../base/errors.js";
import { contentHash } from "../../base/hash.js";
import type { Store } from "../../base/store/store.js";
import type { Catalog } from "../../library/catalog.js";
import { findChanges } from "../../library/change-log.js";
import { readSplits, type Split } from "../../library/serving.js";
import { readSkillFiles, type SkillFile } from "../../library/skill-files.js";
import { sharesLibrary } from "../../library/team/membership.js";
import type { Listing, SkillVersion } from "../../library/team/mirror.js";
import { sharedSkills } from "../../library/team/shared-skills.js";
import { readVersion, readVersions, storeFiles } from "../../library/versions.js";
import type { Workspace } from "../../workspace/workspace.js";
import { messages } from "../messages.js";
import { BYTES_PER_CALL, type TeamListing, toWire, type WireFile, withoutHidden } from "./wire.js";

/** An edit to a script shows in no fingerprint, so folders are read again this often. */
const FOLDERS_TRUSTED_MS = 60_000;
const VERSIONS_PER_QUERY = 25;

const listings = new WeakMap<Catalog, { readonly state: string; readonly listing: Promise<TeamListing> }>();

/** What a server tells its clients that it serves, whether its library lives in the database or in folders. */
export async function servedSkills(workspace: Workspace): Promise<TeamListing> {
  const store = await workspace.store();
  const splits = readSplits(workspace.home);
  const skills = await (sharesLibrary(workspace) ? sharedSkills(store).stamp() : stateOfFolders(workspace));
  const state = JSON.stringify([skills, splits]);
  let known = listings.get(workspace.catalog);
  if (known?.state !== state) {
    known = { state, listing: makeListing(workspace, store, splits) };
    listings.set(workspace.catalog, known);
    known.listing.catch(() => listings.delete(workspace.catalog));
  }
  return known.listing;
}

async function makeListing(workspace: Workspace, store: Store, splits: readonly Split[]): Promise<TeamListing> {
  const leaveOut = (skill: string, error: unknown): void =>
    workspace.notice(messages.notOffered({ skill, problem: textOf(error) }));
  const { stamp, skills } = await (sharesLibrary(workspace)
    ? sharedSkills(store).list()
    : storeFolders(workspace, leaveOut));
  const probations = [];
  for (const { folder: _folder, ...split } of splits) {
    probations.push({ ...split, version: await publicVersion(store, { ...split, version: split.candidate }) });
  }
  return {
    mark: contentHash(JSON.stringify([stamp, probations])),
    skills: await withPublicVersions(store, skills),
    probations,
  };
}

async function stateOfFolders(workspace: Workspace): Promise<string> {
  const [latest] = await findChanges(await workspace.store(), { limit: 1 });
  const { fingerprint } = await workspace.catalog.current();
  return `${fingerprint} ${latest?.seq} ${Math.floor(Date.now() / FOLDERS_TRUSTED_MS)}`;
}

/** Stores each skill of this machine's own folders as it now stands. */
export async function storeFolders(
  workspace: Workspace,
  onUnreadable: (skill: string, error: unknown) => void,
): Promise<Listing> {
  const store = await workspace.store();
  const skills: SkillVersion[] = [];
  for (const { key, path, root } of (await workspace.catalog.current()).all()) {
    if (root.scope === "team") continue;
    let files: SkillFile[];
    try {
      files = readSkillFiles(path, workspace.settings);
    } catch (error) {
      onUnreadable(key, error);
      continue;
    }
    skills.push({ skill: key, version: await storeFiles(store, key, files) });
  }
  return { stamp: contentHash(JSON.stringify(skills)), skills };
}

/** The files of as many of the versions as fit one answer. A candidate that is not served stays with its reviewers. */
export async function servedFiles(workspace: Workspace, versions: readonly string[]): Promise<WireFile[][]> {
  const { skills, probations } = await servedSkills(workspace);
  const served = new Set([...skills, ...probations].map(({ version }) => version));
  const withheld = versions.find((version) => !served.has(version));
  if (withheld) throw conflict(messages.notServed({ version: withheld }));
  const contents: WireFile[][] = [];
  let bytes = 0;
  for (const some of batchesOf(versions, VERSIONS_PER_QUERY)) {
    for (const files of await readVersions(await workspace.store(), some)) {
      contents.push(toWire(files));
      bytes += files.reduce((sum, { content }) => sum + content.length, 0);
      if (bytes > BYTES_PER_CALL) return contents;
    }
  }
  return contents;
}

/** The version that other machines get: the same, without its hidden files. */
async function publicVersion(store: Store, { skill, version }: SkillVersion): Promise<string> {
  return storeFiles(store, skill, withoutHidden(await readVersion(store, version)));
}

async function withPublicVersions(store: Store, skills: readonly SkillVersion[]): Promise<SkillVersion[]> {
  const rows = await store
    .selectFrom("versions")
    .select("version")
    .where((row) => row.or([row("files", "like", '%".%'), row("files", "like", "%/.%")]))
    .execute();
  const hiding = new Set(rows.map(({ version }) => version));
  const listed: SkillVersion[] = [];
  for (const each of skills) {
    listed.push(hiding.has(each.version) ? { ...each, version: await publicVersion(store, each) } : each);
  }
  return listed;
}
