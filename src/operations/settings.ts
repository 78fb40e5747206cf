import { listSettings } from "../base/settings/change-settings.js";
import { setTrust } from "../base/settings/environment.js";
import { anyText, boolean, optional } from "./fields.js";
import { operation } from "./operation.js";

export const settings = {
  settings: operation({
    summary: "Show the settings, or change one.",
    role: "local",
    input: { name: optional(anyText, "Only this setting.") },
    command: "settings [name] [value]",
    method: false,
    run: async (workspace, { name }) => ({ settings: listSettings(workspace.settings, name) }),
  }),
  trust: operation({
    summary: "Let a project's settings and resident skills take effect.",
    role: "local",
    input: { trusted: boolean },
    command: "trust [folder]",
    flags: { trusted: false },
    method: false,
    async run({ home, project }, { trusted }) {
      setTrust(home, project, trusted);
      return { project, trusted };
    },
  }),
};
