import type { ArchivedSkill } from "../../../evolve/lifecycle/archive.js";
import type { IdleSkill } from "../../../evolve/lifecycle/cleanup.js";
import { lifecycle } from "../../../operations/lifecycle.js";
import { perform } from "../../../operations/operation.js";
import { commandsFor } from "../derive.js";
import { show, withWorkspace } from "../program.js";
import { day, table } from "../table.js";

export const lifecycleCommands = commandsFor(lifecycle, {
  cleanup: { report: ({ skills }) => describeIdle(skills) },
  archive: {
    extend: (command) => command.description(`${command.description()} With no skill, list the archive.`),
    async action({ skill }, command, usual) {
      if (skill !== undefined) return usual();
      const archive = await withWorkspace(command, (workspace) => perform(workspace, lifecycle["archive/list"], {}));
      await show(command, archive, ({ skills }) => describeArchive(skills));
    },
    report: ({ name }) => `Archived ${name}. \`repertoire restore ${name}\` brings it back.`,
  },
  restore: { report: ({ name, path }) => `Restored ${name} to ${path}.` },
});

async function describeIdle(skills: readonly IdleSkill[]): Promise<string> {
  if (skills.length === 0) return "No skill has been idle for long enough.";
  const rows = skills.map(({ name, archived, protection, reason }) => ({
    skill: name,
    state: archived ? "archived" : (protection ?? "machine-made"),
    reason,
  }));
  const hint = skills.some(({ archived }) => !archived)
    ? "\n\n`repertoire archive SKILL` takes one out, and `restore` brings it back."
    : "";
  return (await table(rows)) + hint;
}

async function describeArchive(skills: readonly ArchivedSkill[]): Promise<string> {
  if (skills.length === 0) return "The archive is empty.";
  return table(skills.map(({ name, at, reason }) => ({ skill: name, archived: day(at), reason })));
}
