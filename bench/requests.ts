import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { getEncoding } from "js-tiktoken";
import { groupBy } from "../src/base/collections.js";
import { stopWarmProcesses } from "../src/doors/hook/warm/start.js";
import { protocols, realHosts, userOf } from "../test/further/hosts/real-hosts.js";
import { startModelServer } from "../test/support/model-server.js";
import { dataFolder, type SkillText, sample, skillsOf, temporaryFolder, writeLibrary } from "./support/data.js";
import { mean, printTable } from "./support/measure.js";
import { librarySkills, realPrompts } from "./support/real-prompts.js";

const data = dataFolder("bash .ci/suites/hosts.sh bench/requests.ts DATA_FOLDER [CONVERSATIONS] [HOST]");
const MOST_TURNS = 3;
const WARM_START_MS = 10_000;
const { REPERTOIRE_MODELS } = process.env;
const keptVectors = join(temporaryFolder(), "vectors");
const HOSTS = ["claude", "codex"].filter((host) => host === (process.argv[4] ?? host));

const encoding = getEncoding("o200k_base");
const tokensOf = (text: string): number => encoding.encode(text, "all").length;

// A host would take these for a command or an option of its own.
const typed = realPrompts(data, "public").filter(({ query }) => !/^\s*[/!-]/.test(query));
const conversations = sample(
  [...groupBy(typed, ({ conversation }) => conversation).values()],
  Number(process.argv[3] ?? 10),
).map((turns) => turns.slice(0, MOST_TURNS).map(({ query }) => query));

const small = sample(librarySkills(data, "public"), 80);
const others = skillsOf(data, "pool").filter(({ id }) => !small.some((skill) => skill.id === id));
const libraries = [small, [...small, ...sample(others, 1_000 - small.length)]];

interface Sizes {
  /** The mean tokens of a request, and of a conversation's last. */
  readonly every: number;
  readonly last: number;
  /** The tokens of the host's listing in the last request. */
  readonly listing: number;
  /** How many requests hold a skill that a hook pasted. */
  readonly pasted: number;
  /** What `stats` gives as saved, for a conversation. */
  readonly reported: number;
}

/** Leaves every skill embedded and the warm process running, as they are a few minutes after an install. */
async function setUp(me: ReturnType<typeof userOf>, options: readonly string[]): Promise<void> {
  const vectors = join(me.home, "cache", "vectors");
  if (existsSync(keptVectors)) cpSync(keptVectors, vectors, { recursive: true });
  for (const words of [["index"], ["install", "--yes", ...options], ["route", "hello"]]) {
    const { code, stdout, stderr } = await me.repertoire(...words);
    if (code) throw new Error(`${words[0]} failed: ${stdout}${stderr}`);
  }
  if (existsSync(vectors)) cpSync(vectors, keptVectors, { recursive: true });
  await sleep(WARM_START_MS);
}

/** Plays the conversations through the real program, for a new user. `install` holds that command's options. */
async function measure(host: string, skills: readonly SkillText[], install?: readonly string[]): Promise<Sizes> {
  const model = await startModelServer(() => "Done.", protocols);
  const variables = { ENABLE_TOOL_SEARCH: undefined, REPERTOIRE_MODELS };
  const me = userOf(host, model, temporaryFolder, { onPath: true, variables });
  const { skills: folder, codeMode = [], awaitServer = [] } = realHosts[host];
  const before = [...codeMode, ...awaitServer];
  writeLibrary(skills, join(me.user, folder));
  if (install) await setUp(me, [host, ...install]);

  const sizes: number[][] = [];
  let pasted = 0;
  for (const prompts of conversations) {
    const turns: number[] = [];
    for (const prompt of prompts) {
      const { text, body } = (await me.say(prompt, { resume: turns.length > 0, before })).at(-1);
      turns.push(tokensOf(text) + tokensOf(JSON.stringify([body.tools, body.input?.[0].tools])));
      pasted += Number(text.includes("From the user's skill library"));
    }
    sizes.push(turns);
  }
  await model.close();
  stopWarmProcesses(me.home);
  const listing = /The following skills are available.*?\n\n.*?\n\n|<skills_instructions>.*<\/skills_instructions>/s;
  return {
    every: mean(sizes.flat()),
    last: mean(sizes.map((turns) => turns.at(-1)!)),
    listing: tokensOf(listing.exec(model.requests.at(-1).text)?.[0] ?? ""),
    pasted,
    reported: install ? (await me.repertoire("stats")).json().tokensSaved / conversations.length : Number.NaN,
  };
}

const rows: (string | number)[][] = [];
for (const host of HOSTS) {
  const bare = await measure(host, []);
  // All that a request holds beyond the host's other text and the conversation.
  const skillTokens = ({ every }: Sizes): number => every - (bare.every - bare.listing);
  const row = (title: string, sizes: Sizes, before: Sizes): (string | number)[] => [
    `${host}, ${title}`,
    ...[sizes.every, skillTokens(sizes), sizes.pasted, before.last - sizes.last, sizes.reported].map(Math.round),
  ];
  rows.push(row("no skills", bare, bare));
  for (const skills of libraries) {
    const before = await measure(host, skills);
    rows.push(
      row(`${skills.length} skills, before`, before, before),
      row(`${skills.length} skills, installed`, await measure(host, skills, []), before),
      row(`${skills.length} skills, listing replaced`, await measure(host, skills, ["--shrink"]), before),
    );
  }
}
printTable(
  `Tokens, over ${conversations.length} conversations with ${conversations.flat().length} prompts, routed ${REPERTOIRE_MODELS ? "with vectors" : "by keywords"}`,
  ["", "request", "skill tokens", "requests with a pasted skill", "saved in a last request", "by `stats`"],
  rows,
);
