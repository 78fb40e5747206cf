import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { packagePath, packageVersion } from "../base/package-files.js";
import { defaultSettings } from "../base/settings/settings.js";
import { setups } from "../hosts/registry.js";
import { OUR_NAME, type PluginStart, type Setup } from "../hosts/setup.js";
import { hookEntries } from "./entries.js";
import { filesUnder, type OwnFile } from "./sync-folder.js";

const DESCRIPTION = "Loads the right few skills for each request, and improves them from what goes wrong.";

type WrittenFile = OwnFile & { readonly text: string };

/** The manifests and hooks of one host's plugin. */
function manifests(setup: Setup, start: PluginStart, timeoutSeconds: number): WrittenFile[] {
  const { host, plugin } = setup;
  const entries = hookEntries(host, plugin!.hookEntry ?? setup.hookEntry, start.hook, timeoutSeconds);
  const files = plugin!.files({
    ...start,
    about: { name: OUR_NAME, version: packageVersion(), description: DESCRIPTION },
    hooks: Object.fromEntries(entries.map(({ event, entry }) => [event, [entry]])),
  });
  return Object.entries(files).map(([to, content]) => ({
    to,
    text: typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`,
  }));
}

const packaged = (folder: string): { from: string; to: string }[] =>
  filesUnder(packagePath(folder)).map((from) => ({ from, to: relative(packagePath(), from).replaceAll("\\", "/") }));

/** What is committed for the plugins, beside the code in `plugin`. A plugin cannot reach a skill outside its folder. */
export function shippedPluginFiles(): WrittenFile[] {
  const written = setups.flatMap((setup) =>
    setup.plugin ? manifests(setup, setup.plugin.shipped(packageVersion()), defaultSettings.hookTimeoutSeconds) : [],
  );
  const skills = packaged("skills").map(({ from, to }) => ({ to: `plugin/${to}`, text: readFileSync(from, "utf8") }));
  return [...written, ...skills];
}

/** The package's plugin for one host, but starting the program as `install` found right for this machine. */
export function localPluginFiles(setup: Setup, start: PluginStart, timeoutSeconds: number): OwnFile[] {
  const own = manifests(setup, start, timeoutSeconds);
  const others = [...packaged("plugin"), ...packaged("skills")];
  return [...others.filter(({ to }) => own.every((file) => file.to !== to)), ...own];
}
