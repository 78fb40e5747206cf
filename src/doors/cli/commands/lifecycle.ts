import type { Command } from "commander";
import type { ArchivedSkill } from "../../../evolve/lifecycle/archive.js";
import type { IdleSkill } from "../../../evolve/lifecycle/cleanup.js";
import { answer } from "../answer.js";
import { day, table } from "../table.js";

const operations = (): Promise<typeof import("../../../operations/lifecycle/operations.js")> =>
  import("../../../operations/lifecycle/operations.js");

export function lifecycleCommands(program: Command): void {
  program
    .command("cleanup")
    .description("list the skills that have long been passed over")
    .option("--archive", "also archive the machine-made ones that nothing depends on")
    .action(async (options, command: Command) =>
      answer(command, (await operations()).cleanup, options, ({ skills }) => describeIdle(skills)),
    );

  program
    .command("archive [skill]")
    .summary("take a skill out of the library, keeping its files")
    .description("take a skill out of the library, keeping its files; or list the archive")
    .option("--reason <text>", "why")
    .option("--force", "although other skills need it, or another installer owns it")
    .action(async (skill: string | undefined, options, command: Command) => {
      const { archive, archived } = await operations();
      if (skill === undefined) return answer(command, archived, {}, ({ skills }) => describeArchive(skills));
      return answer(
        command,
        archive,
        { skill, ...options },
        ({ name }) => `Archived ${name}. \`repertoire restore ${name}\` brings it back.`,
      );
    });

  program
    .command("restore <skill>")
    .description("bring an archived skill back, byte for byte")
    .action(async (skill: string, _options, command: Command) =>
      answer(command, (await operations()).restore, { skill }, ({ name, path }) => `Restored ${name} to ${path}.`),
    );
}

async function describeIdle(skills: readonly IdleSkill[]): Promise<string> {
  if (skills.length === 0) return "No skill has been idle for long enough.";
  const rows = skills.map(({ name, archived, protection, reason }) => [
    name,
    archived ? "archived" : (protection ?? "machine-made"),
    reason,
  ]);
  const hint = skills.some(({ archived }) => !archived)
    ? "\n\n`repertoire archive SKILL` takes one out, and `restore` brings it back."
    : "";
  return (await table(["skill", "state", "reason"], rows)) + hint;
}

async function describeArchive(skills: readonly ArchivedSkill[]): Promise<string> {
  if (skills.length === 0) return "The archive is empty.";
  return table(
    ["skill", "archived", "reason"],
    skills.map(({ name, at, reason }) => [name, day(at), reason]),
  );
}
