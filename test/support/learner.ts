import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cli, scratch, skill, writeFiles } from "./scratch.js";
import { claudeSession, jsonLines } from "./transcripts.js";

let sessions = 0;

/** A user with one project. `talk` adds a conversation of `[prompt, ...commands]` turns; a pair is a failed command. */
export function user(files = {}) {
  const [home, project] = [scratch(), scratch({ ".git/HEAD": "ref: refs/heads/main\n", ...files })];
  const run = (args, more) => cli(args, { cwd: project, env: { HOME: home, USERPROFILE: home }, ...more });
  function talk(turns, { cwd = project, using, ...shared } = {}) {
    const session = claudeSession(`s${++sessions}`, { cwd, ...shared });
    const call = (command) =>
      Array.isArray(command)
        ? session.call("Bash", { command: command[0] }, command[1], true)
        : session.call("Bash", { command });
    const records = turns.flatMap(([prompt, ...commands], at) => [
      session.user(prompt),
      ...(using && at === 0 ? session.skill(using) : []),
      ...commands.flatMap(call),
      session.reply(),
    ]);
    writeFiles(home, { [`.claude/projects/p/s${sessions}.jsonl`]: jsonLines(records) });
  }
  const learn = async (...args) => (await run(["learn", "--json", ...args])).json();
  const read = (path) => readFileSync(join(project, path), "utf8");
  return { home, project, run, talk, learn, read };
}

export const inProject = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`.claude/skills/${path}`, text]));
export const deploy = inProject(
  skill("deploy", "Deploy the web shop to the staging cluster with helm.", {
    body: "## Workflow\n\n1. Build the image.\n2. Upgrade the chart.\n3. Report the address.\n\n## Notes\n\nOne.\n\nTwo.\n\nThree.",
  }),
);

export function exportSales({ talk }, options) {
  for (const month of ["2026-01", "2026-02", "2026-03"]) {
    const commands = [
      "ls",
      `salesctl export --month ${month} -o sales-${month}.csv`,
      `salesctl upload 'sales-${month}.csv'`,
    ];
    talk([[`Export the sales report for ${month}`, ...commands], ["Thanks!"]], options);
  }
}
