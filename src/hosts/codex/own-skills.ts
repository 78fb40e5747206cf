import { join } from "node:path";
import { tryOr } from "../../base/errors.js";
import { readTextIfPresent } from "../../base/files.js";
import type { Environment } from "../../base/settings/environment.js";
import type { HostFiles } from "../host-files.js";
import { forbidsImplicitUse, POLICY_FILE } from "../skill-policy.js";
import { folder, switchedOff } from "./settings.js";

/** Codex's instructions tell its model that any skills stand under these words, also when it lists none. */
export const HEADING = "## Skills\n### Available skills";

/** The folders of the skills that come with Codex and that it would list. They suit no other host, so the library lacks them. */
export function ownSkills(environment: Environment, files: HostFiles): string[] {
  const top = join(folder(environment), "skills", ".system");
  const off = switchedOff(environment, files);
  return files.namesIn(top).flatMap((name) => {
    const path = join(top, name);
    if (!files.isFolder(path) || off.includes(name) || off.includes(path)) return [];
    const isManual = tryOr(() => forbidsImplicitUse(readTextIfPresent(join(path, POLICY_FILE)) ?? ""), true);
    return isManual ? [] : path;
  });
}
