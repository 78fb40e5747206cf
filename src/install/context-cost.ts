import { readdirSync } from "node:fs";
import { readTextIfPresent } from "../base/files.js";
import type { Environment } from "../base/settings/environment.js";
import { fieldsOf } from "../hosts/fields.js";
import type { Host, SettingsFile } from "../hosts/host.js";
import { HostFiles } from "../hosts/host-files.js";
import type { SkillProfile, Snapshot } from "../library/catalog.js";
import { type FileNotes, MARK, readInstallations } from "./install-record.js";

/** What the MCP server adds to a context: with its tools' definitions, or with their names alone. */
export const SERVER_TOKENS = { whole: 505, named: 80 };
const MARKED_KEY = new RegExp(String.raw`^\w+(?= = \S+${MARK})`, "gm");

/** By how many tokens our installation makes each of a host's contexts longer, and shorter, before any skill is sent. */
export function contextCost(
  environment: Environment,
  host: Host,
  snapshot: Snapshot,
): { added: number; spared: number } {
  const installation = readInstallations(environment.home)[host.name];
  if (!installation) return { added: 0, spared: 0 };
  const file = host.setup?.files(environment).find(({ shrink }) => shrink);
  const keys = file ? shrunkKeys(file, installation.files[file.path]) : [];
  const skills = (keys.length > 0 ? listedBy(host.name, snapshot) : []).filter(({ name }) =>
    file!.shrink!.keys([name]).every((key) => keys.includes(key)),
  );
  return {
    added: host.defersTools ? SERVER_TOKENS.named : SERVER_TOKENS.whole,
    spared: skills.length > 0 ? Math.max(0, host.listing!.tokensSaved(skills, environment.settings)) : 0,
  };
}

/** The keys that `--shrink` set and that still hold. What the user set would have held without us. */
function shrunkKeys({ path, shrink }: SettingsFile, notes: FileNotes = {}): string[] {
  if (path.endsWith(".toml")) return readTextIfPresent(path)?.match(MARKED_KEY) ?? [];
  if (!notes.shrunk?.length) return [];
  const present = fieldsOf(new HostFiles().read(path)[shrink!.under]);
  return notes.shrunk.filter((key) => present[key] === shrink!.value);
}

/** The user's skills that the host lists and that routing can load in its place, each by its folder's name. */
export function listedBy(host: string, snapshot: Snapshot): SkillProfile[] {
  const roots = snapshot.roots.filter(({ scope, hosts }) => scope === "user" && hosts.includes(host));
  return [...new Set(roots.flatMap(({ path }) => readdirSync(path).sort()))].flatMap((name) => {
    const skill = snapshot.find(name);
    return skill && !skill.manualOnly ? { ...skill, name } : [];
  });
}
