import { type Command, Option } from "commander";
import type { Recorded } from "../../operations/reflection/record.js";
import { readJsonRecords } from "../../support/json-records.js";
import { respond } from "../action.js";
import { collect } from "../program.js";
import { warn } from "../terminal.js";

interface RecordOptions {
  readonly skill?: string[];
  readonly success?: boolean;
  readonly failure?: string;
}

export function reflectionCommands(program: Command): void {
  program.commandsGroup("Evolving:");
  program
    .command("record <file...>")
    .description("record how tasks went: JSON, JSON Lines, OpenAI-style messages or ATIF (- for stdin)")
    .option("--skill <name>", "the skill of records that name none (repeatable)", collect)
    .addOption(new Option("--success", "records that give no outcome succeeded").conflicts("failure"))
    .option("--failure <text>", "records that give no outcome failed in this way")
    .action(async (files: string[], { skill, ...outcome }: RecordOptions, command: Command) => {
      const { recordTasks } = await import("../../operations/reflection/record.js");
      const records = files.flatMap(readJsonRecords);
      await respond(
        command,
        (workspace) => recordTasks(workspace, records, { skills: skill, ...outcome }),
        describeRecorded,
      );
    });
}

function describeRecorded({ recorded, successes, failures, unknown, inferred, unknownSkills }: Recorded): string {
  if (unknownSkills.length > 0) warn(`The library has no skill named ${unknownSkills.join(", ")}.`);
  const attributed = inferred > 0 ? ` ${inferred} named no skill and got one by routing.` : "";
  return `Recorded ${recorded} ${recorded === 1 ? "task" : "tasks"}: ${successes} succeeded, ${failures} failed, ${unknown} unknown.${attributed}`;
}
