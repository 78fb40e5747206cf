import { dirname } from "node:path";
import type { Environment } from "../../base/settings/environment.js";
import { HostFiles } from "../../hosts/host-files.js";
import { isManifestFolder } from "../../hosts/skill-root.js";
import type { Skill, SkillProfile } from "../../library/catalog.js";
import { FOLDER_PLACEHOLDER, PLUGIN_PLACEHOLDER, PROJECT_PLACEHOLDER } from "../../skill/skill.js";

/** `token` is set where a server answers a caller. */
type Reader = Pick<Environment, "project"> & { readonly token?: unknown };
type Placed = Pick<Skill, "profile" | "folder">;

const PLACEHOLDER = new RegExp(`(${PLUGIN_PLACEHOLDER})|(${PROJECT_PLACEHOLDER})|${FOLDER_PLACEHOLDER}`, "g");

/** Fills in the skill's folder, its plugin's and the project's. Hosts do so only in a body that they deliver themselves. */
export function withPaths(text: string, { profile, folder }: Placed, { project, token }: Reader): string {
  return text.replace(PLACEHOLDER, (_, isPlugin, isProject) => {
    // A server does not know where its caller's project lies.
    if (isProject) return token ? "." : project;
    return isPlugin ? pluginFolderOf(profile) : folder;
  });
}

/** What each placeholder in a body stands for, for a model that reads the file as it is. */
export function pathsIn(body: string, profile: SkillProfile, reader: Reader): string[] {
  const skill = { profile, folder: profile.path };
  return [...new Set(body.match(PLACEHOLDER))].map((found) => `${found} is ${withPaths(found, skill, reader)}`);
}

/** A skill that was copied out of its plugin still finds itself under `skills`, from the folder above that. */
function pluginFolderOf({ path, root }: SkillProfile): string {
  const usual = dirname(dirname(path));
  if (root.scope === "user" || root.scope === "project") return usual;
  for (let top = path; dirname(top) !== top; top = dirname(top)) {
    if (new HostFiles().namesIn(top).some(isManifestFolder)) return top;
  }
  return usual;
}
