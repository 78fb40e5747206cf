import { bytesOf, type CacheContent, packStrings, unpackStrings, viewOf } from "../../base/cache-file.js";
import { lazy } from "../../base/lazy.js";
import type { Diagnostic } from "../../skill/skill.js";
import type { Entry } from "./read-entry.js";
import type { StampedPaths } from "./stamp.js";

export interface Summary {
  /** The first `size` entries are the skills. */
  readonly size: number;
  readonly fingerprint: string;
  readonly manualOnly: readonly number[];
  readonly scoped: readonly number[];
  /** How many skills each root has. They stand in the order of their roots. */
  readonly rootSizes: readonly (readonly [root: number, size: number])[];
  readonly residents: readonly number[];
  readonly stages: readonly (readonly [string, readonly number[]])[];
  readonly tokens: { readonly bodies: number; readonly descriptions: number };
  readonly links: readonly string[];
  /** The first `folderCount` stamped paths are folders; then come each entry's SKILL.md and policy file. */
  readonly folderCount: number;
}

/** The result of a scan in the form in which it is cached. Each part is decoded only when it is used. */
export interface Inventory extends CacheContent<Summary> {
  readonly entryCount: number;
  entryAt(index: number): Entry;
  /** The names by which the skills are called, as `skillKey` spells them. */
  keys(): readonly string[];
  /** Each skill's folder name as a key, or an empty string where that is its key. */
  aliases(): readonly string[];
  contentHashes(): readonly string[];
  stampedPaths(): StampedPaths;
  diagnostics(): readonly Diagnostic[];
}

export function packInventory(parts: {
  readonly summary: Summary;
  readonly entries: readonly Entry[];
  readonly keys: readonly string[];
  readonly aliases: readonly string[];
  readonly contentHashes: readonly string[];
  readonly stampedPaths: StampedPaths;
  readonly diagnostics: readonly Diagnostic[];
}): Inventory {
  const entries = parts.entries.map((entry) => JSON.stringify(entry));
  const starts = new Uint32Array(entries.length + 1);
  for (const [index, json] of entries.entries()) starts[index + 1] = starts[index]! + Buffer.byteLength(json);
  const json = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));
  return unpackInventory({
    header: parts.summary,
    sections: [
      starts,
      Buffer.from(entries.join("")),
      json(parts.keys),
      json(parts.aliases),
      json(parts.contentHashes),
      packStrings(parts.stampedPaths.paths),
      parts.stampedPaths.stamps,
      json(parts.diagnostics),
    ],
  });
}

export function unpackInventory({ header, sections }: CacheContent<Summary>): Inventory {
  const [startBytes, entries, keys, aliases, hashes, paths, stamps, diagnostics] = sections.map(bytesOf);
  const starts = viewOf(Uint32Array, startBytes!);
  const json = <Value>(section: Buffer): (() => Value) => lazy(() => JSON.parse(section.toString()));
  return {
    header,
    sections,
    entryCount: starts.length - 1,
    entryAt: (index) => JSON.parse(entries!.toString("utf8", starts[index], starts[index + 1])),
    keys: json(keys!),
    aliases: json(aliases!),
    contentHashes: json(hashes!),
    stampedPaths: lazy(() => ({ paths: unpackStrings(paths!), stamps: viewOf(Float64Array, stamps!) })),
    diagnostics: json(diagnostics!),
  };
}
