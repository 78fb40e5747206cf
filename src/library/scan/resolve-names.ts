import { basename, dirname } from "node:path";
import { prefixOf, type SkillRoot } from "../../hosts/skill-root.js";
import { type Diagnostic, skillKey } from "../../skill/skill.js";
import type { Entry, Reading } from "./entry.js";

export type Loaded = Entry & { readonly reading: Reading };

/** Gives each name to one skill: the one in the earliest root, then the one in a folder of that name, then the shallowest. */
export function resolveNames(
  entries: readonly Entry[],
  roots: readonly SkillRoot[],
): { readonly keys: ReadonlyMap<Entry, string>; readonly diagnostics: Diagnostic[] } {
  const claims = entries
    .filter((entry): entry is Loaded => entry.reading !== undefined)
    .map((entry) => {
      const key = skillKey(entry.reading.name);
      return { entry, key, elsewhere: Number(key !== skillKey(basename(dirname(entry.file)))) };
    })
    .sort((one, other) => one.entry.root - other.entry.root || one.elsewhere - other.elsewhere);

  // Installers copy one skill into several hosts' folders. In another part of a project, it applies to other files.
  const isCopy = (entry: Loaded, holder: Loaded): boolean =>
    holder.root !== entry.root &&
    holder.reading.contentHash === entry.reading.contentHash &&
    [undefined, roots[entry.root]!.part].includes(roots[holder.root]!.part);

  const holders = new Map<string, Loaded>();
  const diagnostics: Diagnostic[] = [];
  for (const { entry, key } of claims) {
    const holder = holders.get(key);
    const prefix = prefixOf(roots[entry.root]!);
    const qualified = skillKey(`${prefix}:${entry.reading.name}`);
    if (!holder) holders.set(key, entry);
    else if (isCopy(entry, holder)) continue;
    else if (prefix && holder.root !== entry.root && !holders.has(qualified)) holders.set(qualified, entry);
    else {
      const message = `It is not loaded, as ${holder.file} has the same name, "${entry.reading.name}".`;
      diagnostics.push({ path: entry.file, severity: "warning", message, shadowedBy: holder.file });
    }
  }
  return { keys: new Map([...holders].map(([key, entry]) => [entry, key])), diagnostics };
}
