import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { failed } from "../../base/errors.js";
import { contentHash } from "../../base/hash.js";
import type { SkillProfile, Snapshot } from "../../library/catalog.js";
import { readEntry } from "../../library/scan/read-entry.js";
import { isSkillFileName } from "../../library/skill-files.js";
import { keyName, skillKey } from "../../skill/skill.js";
import { messages } from "./messages.js";

export interface Overlay {
  readonly key: string;
  /** The folder that holds its files. */
  readonly path: string;
  /** Overlays of one purpose share their indexes, which the next one updates rather than builds. */
  readonly purpose: string;
}

/** It stands in the id of every overlay. */
export const OVERLAY_MARK = "-with-";

/** The library as it would be with this skill in it, in place of any with its key. */
export function withSkillFrom(real: Snapshot, { key, path, purpose }: Overlay, maxBytes: number): Snapshot {
  const present = real.withKey(key);
  const file = join(path, readdirSync(path).find(isSkillFileName)!);
  const { reading, problems } = readEntry({ file, target: file, root: 0 }, maxBytes);
  if (!reading) throw failed(messages.unloadable({ skill: key, problems }));
  const profile: SkillProfile = {
    ...reading,
    key,
    file,
    path,
    name: present?.name ?? reading.name,
    position: present?.position ?? real.size,
    root: present?.root ?? { path: dirname(path), scope: "given", hosts: [] },
    manualOnly: reading.manualOnly || present?.manualOnly === true,
  };
  const put = <Item>(items: readonly Item[], item: Item): Item[] => items.toSpliced(profile.position, 1, item);
  const [keys, hashes] = [put(real.keys(), key), put(real.contentHashes(), profile.contentHash)];
  const find = (name: string): SkillProfile | undefined =>
    [key, keyName(key)].includes(skillKey(name)) ? profile : real.find(name);
  return {
    ...real,
    id: `${real.id}${OVERLAY_MARK}${purpose}`,
    fingerprint: contentHash(`${real.fingerprint} ${key} ${profile.contentHash}`),
    size: keys.length,
    manualOnly: profile.manualOnly ? new Set([...real.manualOnly, profile.position]) : real.manualOnly,
    at: (position) => (position === profile.position ? profile : real.at(position)),
    find,
    withKey: (other) => (other === key ? profile : real.withKey(other)),
    get: (name) => find(name) ?? real.get(name),
    all: () => put(real.all(), profile),
    keys: () => keys,
    contentHashes: () => hashes,
  };
}
