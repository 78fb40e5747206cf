import { openLibrary, type Settings } from "../src/index.js";
import { compileContext } from "../src/load/context/compile-context.js";
import { open } from "../src/operations/open.js";
import { play, type Time, type Turn, toolNames, withoutRecycling } from "./runs/play.js";
import { cachedCost, type Prompt, promptTokens, tokensOf } from "./runs/prompt-cache.js";
import {
  dataFolder,
  queriesOf,
  type SkillText,
  sample,
  skillsOf,
  temporaryFolder,
  writeLibrary,
} from "./support/data.js";
import { mean, median, printTable, quantile } from "./support/measure.js";

const data = dataFolder("tsx bench/runs.ts DATA_FOLDER");
const TURNS = 50;
const CONVERSATIONS = 3;
const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

interface Workload {
  readonly skills: string;
  readonly conversations: readonly (readonly string[])[];
}

/** Every fifth request needs no skill. */
function conversationsOf(tasks: readonly string[]): string[][] {
  const chat = sample(queriesOf(data, "clinc-negatives"), TURNS * CONVERSATIONS);
  return Array.from({ length: CONVERSATIONS }, (_, conversation) =>
    Array.from({ length: TURNS }, (_, turn) => {
      const index = turn * CONVERSATIONS + conversation;
      return turn % 5 === 4 ? chat[index]!.query : tasks[index % tasks.length]!;
    }),
  );
}

function realSkills(): Workload {
  const skills = sample(skillsOf(data, "skillstore-prompts"), 1_000);
  const ids = new Set(skills.map(({ id }) => id));
  const queries = queriesOf(data, "skillstore-prompts").filter(({ expected }) => ids.has(expected[0]!));
  return {
    skills: writeLibrary(skills),
    conversations: conversationsOf(sample(queries, TURNS * CONVERSATIONS).map(({ query }) => query)),
  };
}

/** Few published skills name a tool in a step. In these, every step names one. */
function gatedSkills(): Workload {
  const names = Array.from({ length: 37 }, (_, index) => `procedure-${index}x`);
  const skills = names.map((id, index): SkillText => {
    const steps = [1, 2, 3, 4].map(
      (step) =>
        `${step}. Call \`${toolNames[(index * 7 + step * 3) % toolNames.length]}\`. ${"Mind the details. ".repeat(80)}`,
    );
    return {
      id,
      skill_md: `---\nname: ${id}\ndescription: Number ${index}x.\n---\n## Workflow\n${steps.join("\n")}\n`,
    };
  });
  return { skills: writeLibrary(skills), conversations: conversationsOf(names.map((name) => `/${name} now`)) };
}

async function playAll({ skills, conversations }: Workload, settings: Partial<Settings> = {}): Promise<Turn[][]> {
  const library = await openLibrary({
    skills: [skills],
    home: temporaryFolder(),
    settings: { embedder: "none", ...settings },
  });
  await library.index();
  const played = [];
  for (const requests of conversations) played.push(await play(library, requests));
  await library.close();
  return played;
}

/** Each request's best skill, where nothing is ever unloaded, and the list of every description. */
async function baselines({ skills, conversations }: Workload): Promise<{ added: string[][]; listing: string }> {
  const workspace = open({ skills: [skills], home: temporaryFolder(), settings: { embedder: "none" } });
  const snapshot = await workspace.catalog.current();
  const added = [];
  for (const requests of conversations) {
    const sent: Record<string, string> = {};
    const texts = [];
    for (const request of requests) {
      const { skills, residents } = await workspace.router.route(request);
      const { text, parts } = compileContext(workspace, snapshot, {
        routing: { skills: skills.slice(0, 1), residents },
        sent,
      });
      for (const { key, contentHash, form } of parts) if (form === "whole") sent[key] = contentHash;
      texts.push(text);
    }
    added.push(texts);
  }
  await workspace.close();
  return {
    added,
    listing: snapshot
      .all()
      .map(({ name, description }) => `\n- ${name}: ${description}`)
      .join(""),
  };
}

/** For each turn, the tokens in its last prompt beyond those of an agent with no skills, tool lists aside. */
function skillTokens(prompts: readonly (readonly Prompt[])[], turns: readonly Turn[]): number[] {
  const size = (prompt: Prompt): number =>
    promptTokens({
      ...prompt,
      tools: prompt.tools.filter((tool) => (tool as { name: string }).name === "skill_control"),
    });
  const bare = withoutRecycling(turns, []);
  return prompts.map((calls, turn) => size(calls.at(-1)!) - size(bare[turn]!.at(-1)!));
}

const promptsOf = (turns: readonly Turn[]): (readonly Prompt[])[] => turns.map(({ prompts }) => prompts);

async function measure(title: string, workload: Workload): Promise<void> {
  const played = await playAll(workload);
  const { added, listing } = await baselines(workload);
  const ours = played.map(promptsOf);
  const kept = played.map((turns, index) => withoutRecycling(turns, added[index]!));

  const [ourTokens, keptTokens] = [ours, kept].map((all) =>
    all.map((prompts, index) => skillTokens(prompts, played[index]!)),
  );
  const listedTokens = played.map((turns) => turns.map(() => tokensOf(listing)));
  const tokenRow = (name: string, all: number[][]): (string | number)[] => [
    name,
    ...[0, 10, 20, 30, 40].map((from) => Math.round(mean(all.flatMap((turns) => turns.slice(from, from + 10))))),
    Math.max(...all.flat()),
    Math.round(mean(all.map(sum))),
    sum(all.flat()) / sum(ourTokens!.flat()),
  ];
  printTable(
    `${title}: skill tokens in context at the end of a turn`,
    ["", "turns 1-10", "11-20", "21-30", "31-40", "41-50", "most", "sum of 50", "times ours"],
    [
      tokenRow("Repertoire", ourTokens!),
      tokenRow("never unloading", keptTokens!),
      tokenRow("every description, no body", listedTokens),
    ],
  );

  const policies: [string, (readonly Prompt[])[][]][] = [
    ["Repertoire", ours],
    ["tool list always exact", (await playAll(workload, { toolSwapTokens: 1e9 })).map(promptsOf)],
    ["tool list always held still", (await playAll(workload, { toolSwapTokens: 0 })).map(promptsOf)],
    [
      "all 20 tools listed, closed ones refused",
      (await playAll(workload, { toolSwapTokens: 0, maxTools: 20 })).map(promptsOf),
    ],
    ["never unloading, all tools", kept],
    ["the same, with every description", played.map((turns, index) => withoutRecycling(turns, added[index]!, listing))],
  ];
  const cost = (all: (readonly Prompt[])[][], turns: number): number =>
    Math.round(mean(all.map((prompts) => cachedCost(prompts.slice(0, turns).flat()))) / 1_000);
  printTable(
    `${title}: input cost with cache prices, in thousands of uncached tokens`,
    ["", "model calls", "1 turn", "10 turns", "50 turns"],
    policies.map(([name, all]) => [
      name,
      Math.round(mean(all.map((prompts) => prompts.flat().length))),
      ...[1, 10, TURNS].map((turns) => cost(all, turns)),
    ]),
  );

  const times = played.flat().map((turn) => turn.times);
  const timeRow = (name: string, all: Time[]): (string | number)[] => {
    const [wall, cpu] = [all.map(({ wall }) => wall), all.map(({ cpu }) => cpu)];
    return [name, all.length, median(wall), median(cpu), quantile(cpu, 0.95)];
  };
  printTable(
    `${title}: the library's time for a model step, in ms`,
    ["", "steps", "median", "median CPU", "95th percentile CPU"],
    [
      timeRow("every step", times.flat()),
      timeRow(
        "a request's first, which routes and reads",
        times.map(([first]) => first!),
      ),
    ],
  );
}

await measure("1,000 real skills", realSkills());
await measure("Skills whose steps all name a tool", gatedSkills());
