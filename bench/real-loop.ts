import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openLibrary } from "../src/index.js";
import { temporaryFolder, writeLibrary } from "./support/data.js";
import { percent, printTable } from "./support/measure.js";

// One whole loop with a real model as the agent. It writes one-line commands, and a program checks the house rules.
// AGENT_URL is an OpenAI-compatible server. The model that reflects is the one in REPERTOIRE_MODEL and its URL.

const agentUrl = process.argv[2];
if (!agentUrl) throw new Error("Usage: tsx bench/real-loop.ts AGENT_URL");

const NAME = "package-commands";
/** It lacks the house rule that versions are pinned. */
const SKILL = `---
name: ${NAME}
description: Writes the one-line command that installs or removes a JavaScript package.
---

## Workflow

1. To install a package, answer: pnpm add PACKAGE
2. To remove a package, answer: pnpm remove PACKAGE
3. Answer with that one command and nothing else.
`;
const PLACEBO = `${SKILL}4. Work carefully, and check the command before you answer.\n`;
const MOST_ROLLOUTS = 80;

/** Each request with the one command that is right. Two of three are installs. */
function tasksOf(packages: string, installs: readonly string[], removal: string): [string, string][] {
  return packages
    .split(" ")
    .map((name, at) =>
      at % 3 === 2
        ? [removal.replace("_", name), `pnpm remove ${name}`]
        : [installs[at % installs.length]!.replace("_", name), `pnpm add --save-exact ${name}`],
    );
}

const seen = tasksOf(
  "lodash axios moment zod chalk request dayjs uuid jquery yargs pino underscore",
  ["Install the _ package.", "Add _ to the project."],
  "Remove the _ package.",
);
const unseen = tasksOf(
  "express react redux vite eslint gulp prettier jest mocha koa rxjs grunt sharp dotenv bower ramda nanoid karma luxon cheerio chai helmet morgan sinon fastify knex babel immer ajv tslint",
  ["Please install _.", "We need to install _ here.", "Can you add the _ package?", "install _"],
  "Please remove _ from this project.",
);
const right = new Map([...seen, ...unseen]);

async function attempt(task: string, skillDir: string | null): Promise<{ command: string; success: boolean }> {
  const skill = skillDir ? readFileSync(join(skillDir, "SKILL.md"), "utf8").split("---").slice(2).join("---") : "";
  const messages = [
    { role: "system", content: `You write shell commands. Follow this skill.${skill}` },
    { role: "user", content: `${task}\nCommand:` },
  ];
  const body = JSON.stringify({ messages, temperature: 0.3, max_tokens: 24 });
  const reply = await fetch(`${agentUrl}/chat/completions`, { method: "POST", body });
  const { choices } = (await reply.json()) as { choices: [{ message: { content: string } }] };
  const text = choices[0].message.content;
  const command = (/p?npm [^`\n"]*/.exec(text)?.[0] ?? text).trim();
  const words = (line: string): string => line.split(/\s+/).sort().join(" ");
  return { command, success: words(command) === words(right.get(task)!) };
}

const skills = writeLibrary([{ id: NAME, skill_md: SKILL }]);
const folder = join(skills, NAME);
const library = await openLibrary({ skills: [skills], home: temporaryFolder(), settings: { trialConcurrency: 1 } });
const trials = {
  evaluator: async ({ task, skillDir }: { task: string; skillDir: string | null }) =>
    (await attempt(task, skillDir)).success,
  maxRollouts: MOST_ROLLOUTS,
  apply: true,
};

async function successOnUnseen(): Promise<number> {
  const results: boolean[] = [];
  for (const [task] of unseen) results.push((await attempt(task, folder)).success);
  return percent(results);
}

const before = await successOnUnseen();
console.log(`Before: ${before.toFixed(0)} % of the unseen tasks`);
for (const [task, expected] of seen) {
  const { command, success } = await attempt(task, folder);
  const failure = success ? undefined : `The check wanted "${expected}", and got "${command}".`;
  await library.record([
    { task, skills: [NAME], action_sequence: [{ name: "answer", input: command }], success, failure },
  ]);
}

const placeboFolder = join(temporaryFolder(), NAME);
cpSync(folder, placeboFolder, { recursive: true });
writeFileSync(join(placeboFolder, "SKILL.md"), PLACEBO);
const placebo = await library.propose(placeboFolder, trials);
console.log(`Placebo: ${placebo.verdict}. ${placebo.reason}`);

const { proposals, rollouts } = await library.evolve(trials);
for (const { verdict, reason } of proposals) console.log(`Proposal: ${verdict}. ${reason}`);
console.log(readFileSync(join(folder, "SKILL.md"), "utf8"));
await library.close();
printTable(
  "One loop",
  ["unseen tasks before, %", "after, %", "patches registered", "rollouts", "placebo registered"],
  [
    [
      before,
      await successOnUnseen(),
      proposals.filter(({ registered }) => registered).length,
      rollouts,
      String(placebo.registered),
    ],
  ],
);
