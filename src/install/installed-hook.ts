import { conflict } from "../base/errors.js";
import { readTextIfPresent } from "../base/files.js";
import { JsonText } from "../base/json-text.js";
import type { Environment } from "../base/settings/environment.js";
import { fieldsOf } from "../hosts/fields.js";
import { OUR_NAME, type Setup } from "../hosts/setup.js";
import { hookCommand } from "./entries.js";
import { installedPlugin } from "./host-plugin.js";
import type { Installation } from "./install-record.js";
import { installedCommand } from "./json-settings.js";
import { messages } from "./messages.js";

/** The line that an installed host runs as our hook. It throws if the host would not run one, or has lost the server. */
export function installedHook(environment: Environment, setup: Setup, { launch, plugin }: Installation): string {
  const { name, title: host } = setup.host;
  let command = hookCommand(launch, name, setup.mustAnswer);
  const enabled = plugin && installedPlugin(environment, setup)?.enabled;
  if (plugin && !enabled)
    throw conflict(enabled === false ? messages.pluginOff({ host }) : messages.pluginLost({ host, name }));
  for (const { path, hooks } of setup.files(environment)) {
    const text = readTextIfPresent(path) ?? "";
    const settings = hooks && new JsonText(text, path);
    if (settings && hooks.allOff?.(fieldsOf(settings.get([])))) throw conflict(messages.hooksOff({ path }));
    if (plugin) continue;
    const written = settings && installedCommand(settings);
    if (settings ? !written : !text.includes(OUR_NAME)) throw conflict(messages.entryLost({ host, name, path }));
    command = written ?? command;
  }
  return command;
}
