import { lstatSync } from "node:fs";
import { tryOr } from "../../base/errors.js";
import type { Environment } from "../../base/settings/environment.js";
import type { SkillRoot } from "../../hosts/skill-root.js";
import { skillKey } from "../../skill/skill.js";
import { type Inventory, withEdits } from "./inventory.js";
import type { Entry } from "./read-entry.js";
import { fingerprintOf, type Loaded, readIn } from "./scan.js";

/** Beyond this many, a scan costs little more. */
const MOST_EDITS = 100;

/**
 * What a scan would give, where skills were only edited in place: it reads just their files. `stale` holds the places
 * of the stamped paths that changed. Undefined if the changes may reach further, as a new folder or a new name does.
 */
export function reread(
  { settings }: Environment,
  roots: readonly SkillRoot[],
  earlier: Inventory,
  stale: readonly number[],
): Inventory | undefined {
  if (stale.length > MOST_EDITS) return undefined;
  const { size, folderCount, tokens } = earlier.header;
  const contested = contestedNames(earlier);
  const edits = new Map<number, Loaded>();
  const hashes = [...earlier.contentHashes()];
  let { bodies, descriptions } = tokens;
  for (const place of stale) {
    const position = (place - folderCount) / 2;
    if (!Number.isInteger(position) || position < 0 || position >= size) return undefined;
    const before = earlier.entryAt(position) as Loaded;
    const { file, target, root } = before;
    if (target || contested.has(skillKey(before.reading.name)) || !isPlainFile(file)) return undefined;
    const now = readIn(roots, { file, root }, settings.maxSkillBytes) as Loaded;
    if (standingOf(before) !== standingOf(now)) return undefined;
    edits.set(position, now);
    hashes[position] = now.reading.contentHash;
    bodies += now.reading.tokens - before.reading.tokens;
    descriptions += now.reading.listingTokens - before.reading.listingTokens;
  }
  const fingerprint = fingerprintOf(earlier.keys(), hashes);
  return withEdits(earlier, { ...earlier.header, fingerprint, tokens: { bodies, descriptions } }, edits, hashes);
}

const isPlainFile = (file: string): boolean => tryOr(() => lstatSync(file).isFile(), false);

/** All that the rest of an inventory takes from an entry, as it would be cached. */
function standingOf({ reading, problems, policyStamp }: Entry): string {
  const { name, manualOnly, paths, resident, stages } = reading ?? {};
  return JSON.stringify([name, manualOnly, paths?.length, resident, stages, problems, policyStamp]);
}

/** The names that several files claim. Which of those are copies, and which are shadowed, depends on their text. */
function contestedNames(inventory: Inventory): Set<string> {
  const names = new Set<string>();
  for (const key of inventory.keys()) {
    for (let colon = key.indexOf(":"); colon >= 0; colon = key.indexOf(":", colon + 1)) names.add(key.slice(colon + 1));
  }
  for (let index = inventory.header.size; index < inventory.entryCount; index++) {
    names.add(skillKey(inventory.entryAt(index).reading?.name ?? ""));
  }
  return names;
}
