import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../settings/environment.js";
import type { Discovery, SkillRoot } from "./skill-root.js";

/** The folders in which hosts keep skills. It runs in front of every prompt, so it reads little and imports less. */
export function discoverRoots({ project, userHome }: Environment): Discovery {
  const roots: SkillRoot[] = [
    { path: join(project, ".claude", "skills"), scope: "project", hosts: ["claude"] },
    { path: join(userHome, ".claude", "skills"), scope: "user", hosts: ["claude"] },
  ];
  return { roots: roots.filter(({ path }) => existsSync(path)), switchedOff: new Set(), problems: [] };
}
