import { join } from "node:path";
import { RepertoireError } from "../../base/errors.js";
import { contentHash } from "../../base/hash.js";
import { inScratch } from "../../base/scratch.js";
import type { SkillProfile, Snapshot } from "../../library/catalog.js";
import { skillFileOf } from "../../library/parse-files.js";
import { readEntry } from "../../library/scan/read-entry.js";
import { type SkillFile, writeSkillFiles } from "../../library/skill-files.js";
import { openRouter } from "../../load/router.js";
import type { RouteOptions, Router } from "../../load/routing.js";
import { skillKey } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { folderNameOf } from "../trials/folder-name.js";

/** Lends `work` the router that the library would have with these files as the skill `key`. */
export async function withRouterFor<Result>(
  workspace: Workspace,
  key: string,
  files: readonly SkillFile[],
  work: (router: Router, profile: SkillProfile) => Promise<Result>,
): Promise<Result> {
  const real = await workspace.catalog.current();
  const present = real.find(key);
  return inScratch(async (scratch) => {
    const path = join(scratch, folderNameOf(key));
    const main = skillFileOf(files)!;
    writeSkillFiles(path, [main]);
    const file = join(path, main.path);
    const { reading, problems } = readEntry({ file, target: file, root: 0 }, workspace.settings.maxSkillBytes);
    if (!reading) throw new RepertoireError("failed", `${key} would not load: ${problems.join(" ")}`);
    const profile: SkillProfile = {
      ...reading,
      key,
      file,
      path,
      name: present?.name ?? reading.name,
      position: present?.position ?? real.size,
      root: present?.root ?? { path: scratch, scope: "given", hosts: [] },
      manualOnly: reading.manualOnly || present?.manualOnly === true,
    };
    const snapshot = overlaid(real, profile);
    const catalog = { current: async () => snapshot, invalidate: () => undefined, close: () => undefined };
    const router = openRouter(workspace, catalog);
    try {
      return await work(router, profile);
    } finally {
      await router.close();
    }
  });
}

function overlaid(real: Snapshot, profile: SkillProfile): Snapshot {
  const put = <Item>(items: readonly Item[], item: Item): Item[] => items.toSpliced(profile.position, 1, item);
  const [keys, hashes] = [put(real.keys(), profile.key), put(real.contentHashes(), profile.contentHash)];
  const find = (name: string): SkillProfile | undefined => (skillKey(name) === profile.key ? profile : real.find(name));
  return {
    ...real,
    // Indexes of its own, which the next candidate updates rather than builds.
    id: `${real.id}-screen`,
    fingerprint: contentHash(`${real.fingerprint} ${profile.key} ${profile.contentHash}`),
    size: keys.length,
    manualOnly: profile.manualOnly ? new Set([...real.manualOnly, profile.position]) : real.manualOnly,
    at: (position) => (position === profile.position ? profile : real.at(position)),
    find,
    get: (name) => find(name) ?? real.get(name),
    all: () => put(real.all(), profile),
    keys: () => keys,
    contentHashes: () => hashes,
  };
}

/** Feedback remembers past requests one by one, and would hide what a change does to others like them. */
export const BY_TEXT: RouteOptions = { wait: true, feedback: false, rerank: false };
