import { join } from "node:path";
import { readJsonIfIntact } from "../base/files.js";
import type { Environment } from "../base/settings/environment.js";
import { fieldsOf, stringOf } from "./fields.js";
import type { SkillRoot } from "./skill-root.js";

/** Where the copy of this program lies that the hosts run. */
export const programFolder = (home: string): string => join(home, "program");

/** The skills that come with this package, while it is installed in a host. An older record names the package itself. */
export function shippedRoots({ home }: Environment): SkillRoot[] {
  const [installation] = Object.values(fieldsOf(fieldsOf(readJsonIfIntact(join(home, "installed.json"))).hosts));
  const script = stringOf(fieldsOf(fieldsOf(installation).launch).script);
  const top = script ? join(script, "..", "..") : programFolder(home);
  return [{ path: join(top, "skills"), scope: "plugin", plugin: "repertoire", hosts: [] }];
}
