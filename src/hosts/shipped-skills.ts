import { join } from "node:path";
import type { Environment } from "../base/settings/environment.js";
import type { SkillRoot } from "./skill-root.js";

/** Where the copy of this program lies that the hosts run. */
export const programFolder = (home: string): string => join(home, "program");

/** The skills that come with this package. They are there while it is installed in a host. */
export function shippedRoots({ home }: Environment): SkillRoot[] {
  return [{ path: join(programFolder(home), "skills"), scope: "plugin", plugin: "repertoire", hosts: [] }];
}
