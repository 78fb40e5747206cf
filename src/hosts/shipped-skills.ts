import { join } from "node:path";
import { readJsonIfIntact } from "../base/files.js";
import type { Environment } from "../base/settings/environment.js";
import { fieldsOf, stringOf } from "./fields.js";
import type { SkillRoot } from "./skill-root.js";

/** The skills that come with this package, while it is installed in a host. The record says where the package lies. */
export function shippedRoots({ home }: Environment): SkillRoot[] {
  const [installation] = Object.values(fieldsOf(fieldsOf(readJsonIfIntact(join(home, "installed.json"))).hosts));
  const script = stringOf(fieldsOf(fieldsOf(installation).launch).script);
  return script ? [{ path: join(script, "..", "..", "skills"), scope: "plugin", plugin: "repertoire", hosts: [] }] : [];
}
