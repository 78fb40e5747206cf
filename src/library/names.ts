import { lazy } from "../base/lazy.js";
import type { Environment } from "../base/settings/environment.js";
import { projectFolderHolding } from "../hosts/discover-roots.js";
import { keyName, skillKey } from "../skill/skill.js";
import type { SkillProfile, Snapshot } from "./catalog.js";
import type { LibraryAccess } from "./changes.js";
import { projectOf, projectSuffix } from "./projects.js";

/** The key that a skill's records are kept under. A name that the library lacks is its own key. */
export const recordKey = (snapshot: Snapshot, name: string): string => snapshot.find(name)?.key ?? skillKey(name);

/** Like `recordKey`, but it also knows a skill that has left this project, as by being archived. */
export async function storedKey(library: LibraryAccess, name: string): Promise<string> {
  const present = (await library.catalog.current()).find(name);
  if (present) return present.key;
  const stored = await (await library.store()).selectFrom("versions").select("skill").distinct().execute();
  const keys = stored
    .map(({ skill }) => skill)
    .filter((key) => key !== keyName(key) && keyName(key) === skillKey(name));
  return keys.find((key) => isSeenFrom(library, key)) ?? skillKey(name);
}

/** The key that a skill of this name would have in this folder. */
export function keyAt(environment: Environment, folder: string, name: string): string {
  const owner = environment.settings.skills.length > 0 ? undefined : projectFolderHolding(environment, folder);
  return keyName(skillKey(name)) + (owner ? projectSuffix(environment, owner) : "");
}

/** False for the key of another project's skill. */
export function isSeenFrom(environment: Environment, key: string): boolean {
  return seenFrom(environment)(key);
}

/** Reads the project's files once, however many keys are asked about. */
function seenFrom(environment: Environment): (key: string) => boolean {
  const suffix = lazy(() => projectSuffix(environment, projectOf(environment, environment.cwd).top));
  return (key) => keyName(key) === key || key.includes(suffix());
}

/** Lists leave out other projects' skills, whose names would read as this one's. Outside a repository they hold all. */
export function listedIn(environment: Environment): (key: string) => boolean {
  return projectOf(environment, environment.cwd).gitFolder ? seenFrom(environment) : () => true;
}

/** Whether a task that was done in this folder was done in the present project. True where the folder is not known. */
export function isOfProject(environment: Environment, folder: string | undefined): boolean {
  return !folder || projectOf(environment, folder).path === projectOf(environment, environment.cwd).path;
}

/** The profiles of those skills that the library has. */
export function profilesOf(snapshot: Snapshot, skills: readonly { readonly name: string }[]): SkillProfile[] {
  return skills.flatMap(({ name }) => snapshot.find(name) ?? []);
}

/** Plain JSON with names in place of keys, as people and their programs get it. */
export function withNames<Value>(value: Value): Value {
  if (typeof value === "string") return keyName(value) as Value;
  if (Array.isArray(value)) return value.map(withNames) as Value;
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([field, inner]) => [keyName(field), withNames(inner)])) as Value;
}
