import { basename, dirname, isAbsolute } from "node:path";
import { notFound } from "../base/errors.js";
import { lazy } from "../base/lazy.js";
import { firstOf } from "../base/messages/catalogue.js";
import type { Environment } from "../base/settings/environment.js";
import { type Discovery, prefixOf, projectFolderOf, type SkillRoot } from "../hosts/skill-root.js";
import { type Diagnostic, keyName, skillKey } from "../skill/skill.js";
import type { SkillProfile, Snapshot } from "./catalog.js";
import { projectSuffix } from "./projects.js";
import type { Inventory } from "./scan/inventory.js";
import { messages } from "./scan/messages.js";

/** The scanned skills, with the user's settings applied: which are switched off in a host, and which are resident. */
export function snapshotOf(environment: Environment, id: string, discovery: Discovery, inventory: Inventory): Snapshot {
  const { size, fingerprint, tokens, stages } = inventory.header;
  const { roots } = discovery;
  const { positions } = inventory;
  const rootAt = (position: number): SkillProfile["root"] => roots[inventory.entryAt(position).root]!;
  const isUntrusted = ({ scope }: SkillRoot): boolean => scope === "project" && !environment.trusted;
  const suffixes = roots.map((root) =>
    lazy(() => (root.scope === "project" ? projectSuffix(environment, projectFolderOf(root)) : "")),
  );

  /** A part's prefix comes and goes with the working folder, so it is left out. */
  function keyOf(name: string, root: number): string {
    const { part } = roots[root]!;
    const prefix = part && skillKey(`${prefixOf(roots[root]!)}:`);
    return (prefix && name.startsWith(prefix) ? name.slice(prefix.length) : name) + suffixes[root]!();
  }
  const keys = lazy(() => {
    const names = inventory.keys();
    if (roots.every(({ scope }) => scope !== "project")) return names;
    let end = 0;
    return inventory.header.rootSizes.flatMap(([root, count]) => {
      end += count;
      return names.slice(end - count, end).map((name) => keyOf(name, root));
    });
  });
  const positionsByKey = lazy(() => new Map(keys().map((key, position) => [key, position])));

  function positionOf(name: string): number | undefined {
    const key = skillKey(name);
    if (key.includes("@") && keyName(key) !== key) return positionsByKey().get(key);
    const own = positions().get(key);
    const colon = key.indexOf(":");
    const bare = colon < 0 ? undefined : positions().get(key.slice(colon + 1));
    const isPrefixed = bare !== undefined && skillKey(prefixOf(rootAt(bare)) ?? "") === key.slice(0, colon);
    return isPrefixed && (own === undefined || isUntrusted(rootAt(own))) ? bare : own;
  }

  const byFolder = lazy(
    () => new Map(Array.from({ length: size }, (_, position) => [dirname(inventory.entryAt(position).file), position])),
  );
  const switchedOff = [...discovery.switchedOff].flatMap(
    (name) => (isAbsolute(name) ? byFolder().get(name) : positionOf(name)) ?? [],
  );
  const manualOnly = new Set([...inventory.header.manualOnly, ...switchedOff]);
  const residents = new Set(
    [...inventory.header.residents, ...environment.settings.residents.flatMap((name) => positionOf(name) ?? [])].filter(
      (position) => !manualOnly.has(position) && !isUntrusted(rootAt(position)),
    ),
  );

  const profiles = new Map<number, SkillProfile>();
  function at(position: number): SkillProfile {
    let profile = profiles.get(position);
    if (profile) return profile;
    const { file, root, reading, copies } = inventory.entryAt(position);
    const prefix = prefixOf(roots[root]!);
    const qualified = prefix !== undefined && inventory.keys()[position] !== skillKey(reading!.name);
    const name = qualified ? `${prefix}:${reading!.name}` : reading!.name;
    profile = {
      ...reading!,
      name,
      key: keyOf(skillKey(name), root),
      position,
      file,
      path: dirname(file),
      root: roots[root]!,
      copies,
      untrusted: isUntrusted(roots[root]!),
      manualOnly: manualOnly.has(position),
      resident: residents.has(position),
    };
    profiles.set(position, profile);
    return profile;
  }

  function find(name: string): SkillProfile | undefined {
    const position = positionOf(name);
    return position === undefined ? undefined : at(position);
  }

  function withKey(key: string): SkillProfile | undefined {
    const profile = find(key);
    return profile?.key === key || profile?.root.scope !== "project" ? profile : undefined;
  }

  const diagnostics = lazy((): Diagnostic[] => [
    ...discovery.problems.map((problem): Diagnostic => ({ ...problem, severity: "warning" })),
    ...inventory.diagnostics(),
  ]);
  return {
    id,
    size,
    fingerprint,
    roots,
    tokens,
    manualOnly,
    scoped: new Set(inventory.header.scoped),
    residents: [...residents],
    stages: new Map(stages),
    get diagnostics() {
      return diagnostics();
    },
    at,
    find,
    withKey,
    get: (name) => find(name) ?? unknownSkill(name, inventory.keys(), diagnostics()),
    all: lazy(() => Array.from({ length: size }, (_, position) => at(position))),
    keys,
    contentHashes: inventory.contentHashes,
  };
}

function unknownSkill(name: string, keys: readonly string[], diagnostics: readonly Diagnostic[]): never {
  const broken = diagnostics.find(
    ({ path, severity }) => severity === "error" && skillKey(basename(dirname(path))) === keyName(skillKey(name)),
  );
  if (broken) throw notFound(messages.notLoaded({ skill: name, path: broken.path, cause: broken.message }));
  const pairsOf = (key: string): string[] => Array.from({ length: key.length - 1 }, (_, at) => key.slice(at, at + 2));
  const wanted = new Set(pairsOf(skillKey(name)));
  const similarity = (other: string): number =>
    pairsOf(other).filter((pair) => wanted.has(pair)).length / (other.length + wanted.size);
  const names = keys.map(keyName);
  // A part of a name, such as "review", often fits several skills equally well.
  const holding = names.filter((other) => other.includes(skillKey(name)));
  if (holding.length > 1) throw notFound(messages.unknownButPart({ skill: name, skills: firstOf(holding, 5) }));
  const nearest = names.reduce((best, other) => (similarity(other) > similarity(best) ? other : best), "");
  throw notFound(
    similarity(nearest) > 0.2
      ? messages.unknownWithNearest({ skill: name, nearest })
      : messages.unknown({ skill: name }),
  );
}
