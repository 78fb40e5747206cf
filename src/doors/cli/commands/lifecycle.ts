import type { Command } from "commander";
import { groupBy } from "../../../base/collections.js";
import { firstOf } from "../../../base/messages/catalogue.js";
import { lifecycle } from "../../../operations/lifecycle.js";
import type { ResultOf } from "../../../operations/operation.js";
import { skillKey } from "../../../skill/skill.js";
import { agreeToEvict } from "../agree-to-evict.js";
import { commandsFor } from "../derive.js";
import { say } from "../language.js";
import { perform } from "../perform.js";
import { show, withWorkspace } from "../program.js";
import { day, table } from "../table.js";
import { term } from "../terms.js";
import { messages } from "./review-messages.js";

export const lifecycleCommands = commandsFor(lifecycle, {
  cleanup: { report: ({ skills }) => describeIdle(skills) },
  archive: {
    extend: (command) => command.description(`${command.description()} With no skill, list the archive.`),
    async action({ skill }, command, usual) {
      if (skill !== undefined) return usual();
      await show(command, await readArchive(command), ({ skills }) => describeArchive(skills));
    },
    report: ({ name }) => messages.archived({ skill: name }),
  },
  restore: {
    async action({ skill }, command, usual) {
      const { skills } = await readArchive(command);
      await agreeToEvict(command, skills.find(({ name }) => skillKey(name) === skillKey(skill))?.evicts);
      return usual();
    },
    report: ({ name, path }) => messages.restored({ skill: name, path }),
  },
});

type Archive = ResultOf<(typeof lifecycle)["archive/list"]>;

const readArchive = (command: Command): Promise<Archive> =>
  withWorkspace(command, (workspace) => perform(workspace, lifecycle["archive/list"], {}));

async function describeIdle(skills: ResultOf<typeof lifecycle.cleanup>["skills"]): Promise<string> {
  if (skills.length === 0) return say(messages.noneIdle());
  const rows = skills.map(({ name, archived, protection, reason }) => ({
    skill: name,
    state: term(archived ? "archived" : (protection ?? "machine-made")),
    reason,
  }));
  const hint = skills.some(({ archived }) => !archived) ? `\n\n${say(messages.howToArchive())}` : "";
  return (await table(rows)) + hint;
}

async function describeArchive(skills: Archive["skills"]): Promise<string> {
  if (skills.length === 0) return say(messages.archiveEmpty());
  const rows = skills.map(({ name, at, reason }) => ({ skill: name, archived: day(at), reason }));
  const warnings = [...groupBy(skills, ({ evicts }) => evicts.join())].flatMap(([, same]) => {
    const [names, { evicts }] = [same.map(({ name }) => name), same[0]!];
    return evicts.length > 0 ? say(messages.restoringEvicts({ restored: firstOf(names, 3), skills: evicts })) : [];
  });
  return [await table(rows), ...warnings].join("\n\n");
}
