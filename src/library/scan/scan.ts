import { basename, dirname } from "node:path";
import { contentHash } from "../../base/hash.js";
import type { Environment } from "../../base/settings/environment.js";
import { prefixOf, projectFolderOf, type SkillRoot } from "../../hosts/skill-root.js";
import { type Diagnostic, skillKey } from "../../skill/skill.js";
import { type Inventory, packInventory, type Summary } from "./inventory.js";
import { messages } from "./messages.js";
import { type Entry, policyFileOf, type Reading, readEntry } from "./read-entry.js";
import { stillHolds } from "./stamp.js";
import { type SkillLocation, walk } from "./walk.js";

/** Lists the skills in the roots, reading only the files that changed since `earlier`. */
export function scan(environment: Environment, roots: readonly SkillRoot[], earlier: Inventory | undefined): Inventory {
  const unchanged = new Map<string, Entry>();
  for (let index = 0; earlier && index < earlier.entryCount; index++) {
    const entry = earlier.entryAt(index);
    if (stampsOf(entry).every(([path, stamp]) => stillHolds(path, stamp))) unchanged.set(dirname(entry.file), entry);
  }
  const rootPaths = new Set(roots.map(({ path }) => path));
  const found = walk(roots, environment, (folder) => (rootPaths.has(folder) ? undefined : unchanged.get(folder)));
  const activity = messages.reading();
  const entries = found.locations.map((location, done) => {
    environment.progress({ activity, done: done + 1, total: found.locations.length });
    const entry = unchanged.get(dirname(location.file));
    if (entry?.file === location.file) return { ...entry, ...location, copies: undefined };
    return readIn(roots, location, environment.settings.maxSkillBytes);
  });

  const { keys, copies, diagnostics: clashes } = resolveNames(entries, roots, environment.trusted);
  const skills = entries.filter((entry): entry is Loaded => keys.has(entry));
  const names = skills.map((skill) => keys.get(skill)!);
  const hashes = skills.map(({ reading }) => reading.contentHash);
  const ordered = [
    ...skills.map((skill) => ({ ...skill, copies: copies.get(skill) })),
    ...entries.filter((entry) => !keys.has(entry)),
  ];
  const stampedPaths = [...found.folders, ...ordered.flatMap(stampsOf)];
  return packInventory({
    summary: summarize(skills, fingerprintOf(names, hashes), found.links, found.folders.size),
    entries: ordered,
    keys: names,
    aliases: skills.map((skill, position) => aliasOf(skill, names[position]!)),
    contentHashes: hashes,
    stampedPaths: {
      paths: stampedPaths.map(([path]) => path),
      stamps: Float64Array.from(stampedPaths, ([, stamp]) => stamp),
    },
    diagnostics: [...found.diagnostics, ...entries.flatMap(diagnosticsOf), ...clashes],
  });
}

export const fingerprintOf = (keys: readonly string[], hashes: readonly string[]): string =>
  contentHash(JSON.stringify([keys, hashes]));

/** A skill in a part of a project applies only to that part's files, from which its own `paths` start. */
export function readIn(roots: readonly SkillRoot[], location: SkillLocation, maxBytes: number): Entry {
  const entry = readEntry(location, maxBytes);
  const { part } = roots[location.root]!;
  if (!part || !entry.reading) return entry;
  const top = part.replace(/[()[\]{}*?!+@|]/g, "\\$&");
  const below = entry.reading.paths.map((glob) => (glob.includes("/") ? glob.replace(/^\.?\//, "") : `**/${glob}`));
  const paths = (below.length > 0 ? below : ["**"]).map((glob) => `${top}/${glob}`);
  return { ...entry, reading: { ...entry.reading, paths, resident: false } };
}

function stampsOf({ file, stamp, policyStamp }: Entry): [string, number][] {
  return [
    [file, stamp ?? Number.NaN],
    [policyFileOf(file), policyStamp ?? Number.NaN],
  ];
}

function aliasOf({ file }: Entry, key: string): string {
  const folder = skillKey(basename(dirname(file)));
  return folder === key ? "" : folder;
}

function diagnosticsOf({ file, reading, problems }: Entry): Diagnostic[] {
  return problems.map((message) => ({ path: file, severity: reading ? "warning" : "error", message }));
}

export function summarize(
  skills: readonly Loaded[],
  fingerprint: string,
  links: string[],
  folderCount: number,
): Summary {
  const stages = new Map<string, number[]>();
  const rootSizes = new Map<number, number>();
  const manualOnly: number[] = [];
  const scoped: number[] = [];
  const residents: number[] = [];
  const tokens = { bodies: 0, descriptions: 0 };
  for (const [position, { reading, root }] of skills.entries()) {
    rootSizes.set(root, (rootSizes.get(root) ?? 0) + 1);
    if (reading.manualOnly) manualOnly.push(position);
    if (reading.paths.length > 0) scoped.push(position);
    if (reading.resident) residents.push(position);
    for (const stage of new Set(reading.stages.map((name) => name.toLowerCase()))) {
      if (!stages.get(stage)?.push(position)) stages.set(stage, [position]);
    }
    tokens.bodies += reading.tokens;
    tokens.descriptions += reading.listingTokens;
  }
  return {
    size: skills.length,
    fingerprint,
    manualOnly,
    scoped,
    rootSizes: [...rootSizes],
    residents,
    stages: [...stages],
    tokens,
    links,
    folderCount,
  };
}

export type Loaded = Entry & { readonly reading: Reading };

interface Names {
  readonly keys: ReadonlyMap<Entry, string>;
  readonly copies: ReadonlyMap<Entry, string[]>;
  readonly diagnostics: Diagnostic[];
}

/** Gives each name to one skill: the one in the earliest root, then the one in a folder of that name, then the shallowest. */
function resolveNames(entries: readonly Entry[], roots: readonly SkillRoot[], trusted: boolean): Names {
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

  // A change to a project's copy must not reach the user's, nor a plugin's.
  const ownerOf = ({ root }: Entry): string => {
    const { scope, path } = roots[root]!;
    return scope === "project" ? projectFolderOf(roots[root]!) : scope === "user" ? scope : path;
  };

  const holders = new Map<string, Loaded>();
  const copies = new Map<Entry, string[]>();
  const diagnostics: Diagnostic[] = [];
  for (const { entry, key } of claims) {
    const holder = holders.get(key);
    const prefix = prefixOf(roots[entry.root]!);
    const qualified = skillKey(`${prefix}:${entry.reading.name}`);
    if (!holder) holders.set(key, entry);
    else if (isCopy(entry, holder)) {
      if (ownerOf(entry) === ownerOf(holder)) copies.set(holder, [...(copies.get(holder) ?? []), dirname(entry.file)]);
    } else if (prefix && holder.root !== entry.root && !holders.has(qualified)) holders.set(qualified, entry);
    else {
      const waits = !trusted && roots[entry.root]!.scope === "project" && roots[holder.root]!.scope !== "project";
      const facts = { holder: holder.file, skill: entry.reading.name };
      const message = waits ? messages.shadowedUntilTrusted(facts) : messages.shadowed(facts);
      diagnostics.push({ path: entry.file, severity: "warning", message, shadowedBy: holder.file });
    }
  }
  return { keys: new Map([...holders].map(([key, entry]) => [entry, key])), copies, diagnostics };
}
