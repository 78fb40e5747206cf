import type { Catalog } from "../../library/catalog.js";
import { findChanges } from "../../library/changes.js";
import { readSplits } from "../../library/serving.js";
import { readSkillFiles, type SkillFile } from "../../library/skill-files.js";
import { sharesLibrary } from "../../library/team/membership.js";
import type { Listing, SkillVersion } from "../../library/team/mirror.js";
import { sharedSkills } from "../../library/team/shared-skills.js";
import { readVersion, storeFiles } from "../../library/versions.js";
import { messageOf, RepertoireError } from "../../support/errors.js";
import { contentHash } from "../../support/hash.js";
import type { Workspace } from "../../workspace/workspace.js";
import { BYTES_PER_CALL, type TeamListing, toWire, type WireFile } from "./wire.js";

/** An edit to a script shows in no fingerprint, so folders are read again this often. */
const FOLDERS_TRUSTED_MS = 60_000;

const listings = new WeakMap<Catalog, { readonly state: string; readonly listing: Promise<Listing> }>();

/** The library's skills at their stored versions, whether it lives in the database or in folders. */
async function listSkills(workspace: Workspace): Promise<Listing> {
  const store = await workspace.store();
  const shared = sharesLibrary(workspace) ? sharedSkills(store) : undefined;
  const state = (await shared?.mark()) ?? (await stateOfFolders(workspace));
  let known = listings.get(workspace.catalog);
  if (known?.state !== state) {
    const leaveOut = (skill: string, error: unknown): void =>
      workspace.notice(`${skill} is not offered to the team: ${messageOf(error)}`);
    known = { state, listing: shared?.list() ?? storeFolders(workspace, leaveOut) };
    listings.set(workspace.catalog, known);
    known.listing.catch(() => listings.delete(workspace.catalog));
  }
  return known.listing;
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
  return { mark: contentHash(JSON.stringify(skills)), skills };
}

/** What a server tells its clients that it serves. */
export async function offer(workspace: Workspace): Promise<TeamListing> {
  const { mark, skills } = await listSkills(workspace);
  const probations = readSplits(workspace.home).map(({ folder: _folder, ...split }) => split);
  return { mark: contentHash(JSON.stringify([mark, probations])), skills, probations };
}

/** The files of as many of the versions as fit one answer. A candidate that is not served stays with its reviewers. */
export async function offerFiles(workspace: Workspace, versions: readonly string[]): Promise<WireFile[][]> {
  const { skills, probations } = await offer(workspace);
  const served = new Set([...skills.map(({ version }) => version), ...probations.map(({ candidate }) => candidate)]);
  const store = await workspace.store();
  const contents: WireFile[][] = [];
  let bytes = 0;
  for (const version of versions) {
    if (!served.has(version)) throw new RepertoireError("conflict", `The version ${version} is not served now.`);
    const files = await readVersion(store, version);
    contents.push(toWire(files));
    bytes += files.reduce((sum, { content }) => sum + content.length, 0);
    if (bytes > BYTES_PER_CALL) break;
  }
  return contents;
}
