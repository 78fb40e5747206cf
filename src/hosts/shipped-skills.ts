import { join } from "node:path";
import { readJsonIfIntact } from "../base/files.js";
import type { Environment } from "../base/settings/environment.js";
import { fieldsOf, stringOf } from "./fields.js";
import type { SkillRoot } from "./skill-root.js";

/** Where the copy of this program lies that the hosts run. */
export const programFolder = (home: string): string => join(home, "program");

const isOurs = ({ plugin }: SkillRoot): boolean => plugin === "repertoire";

/**
 * The hosts' plugins, and the skills that come with this package while it is installed. Those stand in for each host's
 * copy of our plugin, which an upgrade leaves behind.
 */
export function withShippedSkills({ home }: Environment, plugins: readonly SkillRoot[]): SkillRoot[] {
  const [installation] = Object.values(fieldsOf(fieldsOf(readJsonIfIntact(join(home, "installed.json"))).hosts));
  const script = stringOf(fieldsOf(fieldsOf(installation).launch).script);
  // An older record names the package itself.
  const top = script ? join(script, "..", "..") : programFolder(home);
  const hosts = plugins.filter(isOurs).flatMap((root) => root.hosts);
  const shipped: SkillRoot = { path: join(top, "skills"), scope: "plugin", plugin: "repertoire", hosts };
  return [...plugins.filter((root) => !isOurs(root)), shipped];
}
