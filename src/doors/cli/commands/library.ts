import type { Command } from "commander";
import { counted } from "../../../base/text.js";
import { type Listing, listSkills } from "../../../operations/library/list-skills.js";
import { respond } from "../action.js";
import { table } from "../table.js";
import { warn } from "../terminal.js";

const PROBLEMS_SHOWN = 10;

export function libraryCommands(program: Command): void {
  program
    .command("list")
    .description("list the skills, and the files that could not be read")
    .action((_options, command: Command) => respond(command, listSkills, describeListing));

  program
    .command("index")
    .description("bring the whole index up to date, vectors included")
    .action(async (_options, command: Command) => {
      const { index } = await import("../../../operations/library/operations.js");
      await respond(
        command,
        (workspace) => index.run(workspace, {}),
        ({ skills, unreadable }) =>
          `Indexed ${skills} skills.${unreadable > 0 ? ` ${unreadable} could not be loaded; \`repertoire doctor\` says why.` : ""}`,
      );
    });
}

async function describeListing({ skills, diagnostics }: Listing): Promise<string> {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  for (const { path, message } of errors.slice(0, PROBLEMS_SHOWN)) warn(`${path}: ${message}`);
  const unshown = diagnostics.length - Math.min(errors.length, PROBLEMS_SHOWN);
  if (unshown > 0) warn(`\`repertoire doctor\` shows ${counted(unshown, "further problem")}.`);
  if (skills.length === 0) return "No skills found. Name a folder with --skills, or write one with `repertoire new`.";
  const rows = skills.map(({ name, description, manualOnly, resident }) => [
    name,
    manualOnly ? "manual" : resident ? "resident" : "",
    description,
  ]);
  return table(["skill", "mode", "description"], rows);
}
