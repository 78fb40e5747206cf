import { basename, dirname, join, resolve } from "node:path";
import { isInside } from "../../base/paths.js";
import type { Environment } from "../../base/settings/environment.js";
import { resolveTyped } from "../../base/settings/home.js";
import { type Fields, fieldsOf, listOf, stringsOf } from "../fields.js";
import type { Plugin } from "../host.js";
import type { HostFiles } from "../host-files.js";
import { isManifestFolder } from "../skill-root.js";

export const folder = ({ userHome, variables }: Pick<Environment, "userHome" | "variables">): string =>
  resolve(variables.CODEX_HOME || join(userHome, ".codex"));

export const serversIn = (own: string, files: HostFiles): string[] =>
  Object.keys(fieldsOf(files.read(join(own, "config.toml")).mcp_servers));

/** One table of the user's settings, then of the project's. */
function layersOf(environment: Environment, files: HostFiles, name: "skills" | "plugins"): Fields[] {
  const tops = [folder(environment), join(environment.project, ".codex")];
  return tops.map((top) => fieldsOf(files.read(join(top, "config.toml"), /skills|plugins/)[name]));
}

export const isListingOff = (environment: Environment, files: HostFiles): boolean =>
  Object.assign({}, ...layersOf(environment, files, "skills")).include_instructions === false;

export function plugins(environment: Environment, files: HostFiles): Plugin[] {
  const known = Object.entries(Object.assign({}, ...layersOf(environment, files, "plugins")));
  return known.flatMap(([id, settings]) => {
    const [, plugin, marketplace] = /^([\w-][\w.-]*)@([\w-][\w.-]*)$/.exec(id) ?? [];
    if (!plugin || fieldsOf(settings).enabled === false) return [];
    const cache = join(folder(environment), "plugins", "cache", marketplace!, plugin);
    const version = files.namesIn(cache).sort(byVersion).at(-1);
    if (!version) return [];
    const top = join(cache, version);
    // Failing its own manifest, it reads another host's.
    const manifests = files.namesIn(top).filter(isManifestFolder);
    const manifest = manifests.find((name) => name === ".codex-plugin") ?? manifests[0];
    const declared = manifest && files.read(join(top, manifest, "plugin.json"), /"skills"/).skills;
    const paths = stringsOf(declared ?? "skills").map((path) => resolve(top, path));
    return paths.filter((path) => isInside(top, path)).map((path) => ({ path, plugin }));
  });
}

/** The one that Codex uses comes last: `local`, or else the highest. */
const byVersion = (one: string, other: string): number =>
  Number(one === "local") - Number(other === "local") || one.localeCompare(other, "en", { numeric: true });

export function switchedOff(environment: Environment, files: HostFiles): string[] {
  const own = folder(environment);
  const rules = layersOf(environment, files, "skills")
    .flatMap(({ config }) => listOf([config].flat()))
    .filter(({ enabled }) => enabled === false);
  const folders = rules
    .flatMap(({ path }) => stringsOf(path))
    .map((path) => resolveTyped(own, path, environment.variables))
    .map((path) => (/^skill\.md$/i.test(basename(path)) ? dirname(path) : path));
  return [...rules.flatMap(({ name }) => stringsOf(name)), ...folders];
}
