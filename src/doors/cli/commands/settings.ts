import { resolve } from "node:path";
import type { Command } from "commander";
import { homeOf } from "../../../base/settings/home.js";
import type { SettingValue } from "../../../operations/settings/operations.js";
import { type GlobalOptions, respond, show } from "../action.js";
import { table } from "../table.js";

const operations = (): Promise<typeof import("../../../operations/settings/operations.js")> =>
  import("../../../operations/settings/operations.js");

export function settingsCommands(program: Command): void {
  program
    .command("settings [name] [value]")
    .description("show the settings, or change one")
    .option("--reset", "return the setting to its default")
    .action(async (name: string | undefined, value: string | undefined, { reset }, command: Command) => {
      const { changeSetting, showSettings } = await operations();
      if (name === undefined || (value === undefined && !reset)) {
        return respond(command, (workspace) => showSettings.run(workspace, { name }), describeSettings);
      }
      // No workspace is opened, as a wrong value in the file would stop it, and this is how to mend one.
      const change = changeSetting(
        homeOf(command.optsWithGlobals<GlobalOptions>().home, ".", process.env),
        name,
        value,
      );
      await show(command, change, (done) => `${done.name} is now ${JSON.stringify(done.value)} (${done.file}).`);
    });

  program
    .command("trust [dir]")
    .description("let a project's settings and resident skills take effect")
    .option("--revoke", "stop trusting the project")
    .action(async (folder: string | undefined, { revoke }, command: Command) => {
      const { trust } = await operations();
      await respond(
        command,
        (workspace) => trust.run(workspace, { trusted: !revoke }),
        ({ project, trusted }) => `${project} is ${trusted ? "trusted" : "no longer trusted"}.`,
        { cwd: resolve(folder ?? ".") },
      );
    });
}

function describeSettings({ settings }: { settings: readonly SettingValue[] }): Promise<string> {
  const rows = settings.map(({ name, value, about }) => [name, JSON.stringify(value), about]);
  return table(["setting", "value", "meaning"], rows);
}
