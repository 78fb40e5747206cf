import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openLibrary } from "../src/index.js";
import { workloads } from "./real-loop-workloads.js";
import { temporaryFolder, writeLibrary } from "./support/data.js";
import { percent, printTable } from "./support/measure.js";

// One whole loop with a real model as the agent. It writes one-line commands, and a program checks the house rules.
// AGENT_URL is an OpenAI-compatible server. The model that reflects is the one in REPERTOIRE_MODEL and its URL.

const [agentUrl, name = ""] = process.argv.slice(2);
const workload = workloads[name];
if (!workload) throw new Error(`Usage: tsx bench/real-loop.ts AGENT_URL ${Object.keys(workloads).join("|")}`);

const { seen, unseen } = workload;
const SKILL = `---\nname: ${name}\ndescription: ${workload.description}\n---\n\n## Workflow\n\n${workload.steps}\n3. Answer with that one command and nothing else.\n`;
const PLACEBO = `${SKILL}4. Work carefully, and check the command before you answer.\n`;
const MOST_ROLLOUTS = 80;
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
  const command = (/(?:p?npm|git) [^`\n"]*/.exec(text)?.[0] ?? text).trim();
  const words = (line: string): string => line.split(/\s+/).sort().join(" ");
  return { command, success: words(command) === words(right.get(task)!) };
}

const skills = writeLibrary([{ id: name, skill_md: SKILL }]);
const folder = join(skills, name);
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
    { task, skills: [name], action_sequence: [{ name: "answer", input: command }], success, failure },
  ]);
}

const placeboFolder = join(temporaryFolder(), name);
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
