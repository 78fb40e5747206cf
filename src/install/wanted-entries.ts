import { dirname } from "node:path";
import { type Fields, fieldsOf } from "../hosts/fields.js";
import { HostFiles } from "../hosts/host-files.js";
import { OUR_NAME, type SettingsFile, type Setup } from "../hosts/setup.js";
import { type Entries, hookCommand, hookEntries, hookWords, isOurServer, mcpCommand } from "./entries.js";
import type { Launch } from "./install-record.js";

/** What a file holds for a host that is set up through its settings. */
export function settingsEntries(setup: Setup, file: SettingsFile, launch: Launch, timeoutSeconds: number): Entries {
  const { host, hookEntry, mustAnswer } = setup;
  return {
    hooks: file.hooks && hookEntries(host, hookEntry, hookCommand(launch, host.name, mustAnswer), timeoutSeconds),
    server: serverEntry(file, launch),
    module: file.module?.(hookWords(launch, host.name), dirname(launch.script)),
  };
}

/** What it holds beside the plugin. `addedFrom` is the plugin's folder, if it is installed now. */
export function pluginEntries(file: SettingsFile, launch: Launch, addedFrom: string | undefined): Entries {
  return {
    plugin: file.plugin && (addedFrom ? file.plugin(addedFrom) : []),
    // A plugin's server cannot take what the user added, and the host runs this one in its place.
    server: hasExtendedServer(file) ? serverEntry(file, launch) : undefined,
  };
}

function serverEntry({ server }: SettingsFile, launch: Launch): Fields | undefined {
  const { command, args } = mcpCommand(launch);
  return server && (server.entry?.(command, args) ?? { command, args });
}

function hasExtendedServer({ path, server }: SettingsFile): boolean {
  return (server?.under ?? []).some((under) => {
    const entry = [...under, OUR_NAME].reduce((table, key) => fieldsOf(table[key]), new HostFiles().read(path));
    return isOurServer(entry) && Object.keys(entry).some((key) => key !== "command" && key !== "args");
  });
}
