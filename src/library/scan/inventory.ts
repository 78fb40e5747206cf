import { bytesOf, type CacheContent, packStrings, unpackStrings, viewOf } from "../../base/cache-file.js";
import { lazy } from "../../base/lazy.js";
import { toMessage } from "../../base/messages/message.js";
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
  /** By key, and by the name of a skill's folder where that is no skill's key. */
  positions(): ReadonlyMap<string, number>;
  contentHashes(): readonly string[];
  stampedPaths(): StampedPaths;
  diagnostics(): readonly Diagnostic[];
}

const json = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));

export function packInventory(parts: {
  readonly summary: Summary;
  readonly entries: readonly Entry[];
  readonly keys: readonly string[];
  /** Each skill's folder name as a key, or an empty string where that is its key. */
  readonly aliases: readonly string[];
  readonly contentHashes: readonly string[];
  readonly stampedPaths: StampedPaths;
  readonly diagnostics: readonly Diagnostic[];
}): Inventory {
  const entries = parts.entries.map((entry) => JSON.stringify(entry));
  const starts = new Uint32Array(entries.length + 1);
  for (const [index, entry] of entries.entries()) starts[index + 1] = starts[index]! + Buffer.byteLength(entry);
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

/** `earlier` with new entries at some positions. The names and the paths stay, and are not decoded again. */
export function withEdits(
  earlier: Inventory,
  header: Summary,
  edits: ReadonlyMap<number, Entry>,
  hashes: readonly string[],
): Inventory {
  const [startBytes, entries, keys, aliases, , pathBytes, , diagnostics] = earlier.sections.map(bytesOf);
  const before = viewOf(Uint32Array, startBytes!);
  const starts = before.slice();
  const { paths, stamps: oldStamps } = earlier.stampedPaths();
  const stamps = oldStamps.slice();
  const pieces: Buffer[] = [];
  let copied = 0;
  for (const [position, entry] of [...edits].sort(([one], [other]) => one - other)) {
    const bytes = json(entry);
    const growth = bytes.length - (before[position + 1]! - before[position]!);
    for (let later = position + 1; later < starts.length; later++) starts[later]! += growth;
    pieces.push(entries!.subarray(copied, before[position]), bytes);
    copied = before[position + 1]!;
    stamps[header.folderCount + 2 * position] = entry.stamp ?? Number.NaN;
  }
  const edited = Buffer.concat([...pieces, entries!.subarray(copied)]);
  const sections = [starts, edited, keys!, aliases!, json(hashes), pathBytes!, stamps, diagnostics!];
  return {
    ...unpackInventory({ header, sections }),
    keys: constant(earlier.keys()),
    positions: constant(earlier.positions()),
    contentHashes: constant(hashes),
    stampedPaths: constant({ paths, stamps }),
  };
}

/** Made apart from its caller, so that it does not hold on to the earlier inventory. */
const constant =
  <Value>(value: Value) =>
  (): Value =>
    value;

export function unpackInventory({ header, sections }: CacheContent<Summary>): Inventory {
  const [startBytes, entries, keyBytes, aliases, hashes, paths, stamps, diagnostics] = sections.map(bytesOf);
  const starts = viewOf(Uint32Array, startBytes!);
  const parsed = <Value>(section: Buffer): (() => Value) => lazy(() => JSON.parse(section.toString()));
  const keys = parsed<string[]>(keyBytes!);
  return {
    header,
    sections,
    entryCount: starts.length - 1,
    entryAt: (index) => JSON.parse(entries!.toString("utf8", starts[index], starts[index + 1])),
    keys,
    positions: lazy(() => {
      const byName = new Map<string, number>();
      for (const names of [parsed<string[]>(aliases!)(), keys()]) {
        for (let at = header.size - 1; at >= 0; at--) if (names[at]) byName.set(names[at]!, at);
      }
      return byName;
    }),
    contentHashes: parsed(hashes!),
    stampedPaths: lazy(() => ({ paths: unpackStrings(paths!), stamps: viewOf(Float64Array, stamps!) })),
    diagnostics: () =>
      parsed<Diagnostic[]>(diagnostics!)().map(({ message, ...rest }) => ({
        ...rest,
        message: typeof message === "string" ? message : toMessage(message),
      })),
  };
}
