import { basename, dirname, isAbsolute } from "node:path";
import { notFound } from "../base/errors.js";
import { lazy } from "../base/lazy.js";
import type { Environment } from "../base/settings/environment.js";
import { type Discovery, prefixOf } from "../hosts/skill-root.js";
import { type Diagnostic, skillKey } from "../skill/skill.js";
import type { SkillProfile, Snapshot } from "./catalog.js";
import type { Inventory } from "./scan/inventory.js";

/** The scanned skills, with the user's settings applied: which are switched off in a host, and which are resident. */
export function snapshotOf(environment: Environment, id: string, discovery: Discovery, inventory: Inventory): Snapshot {
  const { size, fingerprint, tokens, stages } = inventory.header;
  const { roots } = discovery;
  const positions = lazy(() => {
    const byKey = new Map<string, number>();
    for (const keys of [inventory.aliases(), inventory.keys()]) {
      for (let position = size - 1; position >= 0; position--) if (keys[position]) byKey.set(keys[position]!, position);
    }
    return byKey;
  });
  const rootAt = (position: number): SkillProfile["root"] => roots[inventory.entryAt(position).root]!;

  function positionOf(name: string): number | undefined {
    const key = skillKey(name);
    const own = positions().get(key);
    const colon = key.indexOf(":");
    if (own !== undefined || colon < 0) return own;
    const bare = positions().get(key.slice(colon + 1));
    return bare !== undefined && skillKey(prefixOf(rootAt(bare)) ?? "") === key.slice(0, colon) ? bare : undefined;
  }

  const byFolder = lazy(
    () => new Map(Array.from({ length: size }, (_, position) => [dirname(inventory.entryAt(position).file), position])),
  );
  const switchedOff = [...discovery.switchedOff].flatMap(
    (name) => (isAbsolute(name) ? byFolder().get(name) : positionOf(name)) ?? [],
  );
  const manualOnly = new Set([...inventory.header.manualOnly, ...switchedOff]);
  const residents = new Set(
    [...inventory.header.residents, ...environment.settings.residents.flatMap((name) => positionOf(name) ?? [])]
      // A project's skill can take the name of one that the user made resident.
      .filter((position) => !manualOnly.has(position) && (environment.trusted || rootAt(position).scope !== "project")),
  );

  const profiles = new Map<number, SkillProfile>();
  function at(position: number): SkillProfile {
    let profile = profiles.get(position);
    if (profile) return profile;
    const { file, root, reading } = inventory.entryAt(position);
    const prefix = prefixOf(roots[root]!);
    const qualified = prefix !== undefined && inventory.keys()[position] !== skillKey(reading!.name);
    const name = qualified ? `${prefix}:${reading!.name}` : reading!.name;
    profile = {
      ...reading!,
      name,
      key: skillKey(name),
      position,
      file,
      path: dirname(file),
      root: roots[root]!,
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
    get: (name) => find(name) ?? unknownSkill(name, inventory.keys(), diagnostics()),
    all: lazy(() => Array.from({ length: size }, (_, position) => at(position))),
    keys: inventory.keys,
    contentHashes: inventory.contentHashes,
  };
}

function unknownSkill(name: string, keys: readonly string[], diagnostics: readonly Diagnostic[]): never {
  const broken = diagnostics.find(
    ({ path, severity }) => severity === "error" && skillKey(basename(dirname(path))) === skillKey(name),
  );
  if (broken)
    throw notFound(`${broken.path} could not be loaded. ${broken.message}`, { skill: name, path: broken.path });
  const pairsOf = (key: string): string[] => Array.from({ length: key.length - 1 }, (_, at) => key.slice(at, at + 2));
  const wanted = new Set(pairsOf(skillKey(name)));
  let nearest = { key: "", similarity: 0.2 };
  for (const key of keys) {
    const similarity = pairsOf(key).filter((pair) => wanted.has(pair)).length / (key.length + wanted.size);
    if (similarity > nearest.similarity) nearest = { key, similarity };
  }
  const hint = nearest.key
    ? `The nearest is "${nearest.key}".`
    : "`repertoire list` shows the skills, and `repertoire archive` those that were taken out.";
  throw notFound(`No skill is named "${name}". ${hint}`, { skill: name, nearest: nearest.key || undefined });
}
