import { resolve } from "node:path";
import { changeSetting } from "../../../base/settings/change-settings.js";
import { homeOf } from "../../../base/settings/home.js";
import { settings } from "../../../operations/settings.js";
import { commandsFor } from "../derive.js";
import { language } from "../language.js";
import { perform } from "../perform.js";
import { show } from "../program.js";
import { table } from "../table.js";
import { messages } from "./library-messages.js";

export const settingsCommands = commandsFor(settings, {
  settings: {
    extend: (command) => command.option("--reset", "return the setting to its default"),
    async action({ name, value, reset }, command, usual) {
      if (name === undefined || (value === undefined && !reset)) return usual();
      // No workspace is opened: a wrong value in the file would stop it, and this is how to correct one.
      const home = homeOf(command.optsWithGlobals().home, ".", process.env);
      const change = changeSetting(home, name, value as string | undefined);
      await show(command, change, () =>
        messages.settingChanged({ setting: name, value: JSON.stringify(change.value), path: change.file }),
      );
    },
    async report({ settings }) {
      const word = language() === "zh" ? (await import("../chinese/help.js")).helpInChinese : String;
      return table(
        settings.map(({ name, value, about }) => ({
          setting: name,
          value: JSON.stringify(value),
          meaning: word(about),
        })),
      );
    },
  },
  trust: {
    extend: (command) => command.option("--revoke", "stop trusting the project"),
    action: ({ folder = "." }, _command, usual) => usual({ cwd: resolve(String(folder)) }),
    run: (workspace, { revoke }) => perform(workspace, settings.trust, { trusted: !revoke }),
    report: ({ project, trusted }) => messages[trusted ? "trusted" : "distrusted"]({ path: project }),
  },
});
