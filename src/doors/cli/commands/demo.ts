import type { Command } from "commander";
import { isJson, show } from "../program.js";
import { print, warn } from "../terminal.js";

export function demoCommand(program: Command): void {
  program
    .command("demo")
    .summary("watch a broken skill get repaired, offline")
    .description("Watch a broken skill get repaired, offline and in a scratch folder.")
    .option("--keep", "keep the scratch folder, to look into with other commands")
    .action(async ({ keep }: { keep?: boolean }, command: Command) => {
      const { runDemo } = await import("../demo/demo.js");
      const demo = await runDemo({ keep, tell: isJson(command) ? warn : print });
      await show(command, demo, ({ skill, folder }) =>
        folder
          ? `\nLook further: repertoire history ${skill} --skills "${folder}/skills" --home "${folder}/home"`
          : "\nThe scratch folder is removed; --keep keeps it.",
      );
    });
}
