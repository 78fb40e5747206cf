import { join, resolve } from "node:path";
import type { Environment } from "../base/settings/environment.js";
import { stringsOf } from "./fields.js";
import type { Host } from "./host.js";

const folder = ({ userHome, variables }: Environment): string =>
  resolve(variables.COPILOT_HOME || join(userHome, ".copilot"));

export const copilot = {
  name: "copilot",
  title: "Copilot",
  folder,
  projectFolder: ".github",
  variables: ["COPILOT_HOME"],
  readsSharedFolder: true,
  switchedOff: (environment, files) =>
    ["settings.json", "config.json"].flatMap((name) =>
      stringsOf(files.read(join(folder(environment), name), /"disabledSkills"/).disabledSkills),
    ),
} as const satisfies Host;
