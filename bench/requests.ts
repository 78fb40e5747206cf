import { join } from "node:path";
import { getEncoding } from "js-tiktoken";
import { groupBy } from "../src/base/collections.js";
import { protocols, realHosts, userOf } from "../test/further/hosts/real-hosts.js";
import { startModelServer } from "../test/support/model-server.js";
import { dataFolder, type SkillText, sample, skillsOf, temporaryFolder, writeLibrary } from "./support/data.js";
import { mean, printTable } from "./support/measure.js";
import { librarySkills, realPrompts } from "./support/real-prompts.js";

const data = dataFolder("bash .ci/suites/hosts.sh bench/requests.ts DATA_FOLDER [CONVERSATIONS] [HOST]");
const MOST_TURNS = 3;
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
  /** What `stats` gives as saved, for a conversation. */
  readonly reported: number;
}

/** Plays the conversations through the real program, for a new user. `install` holds that command's options. */
async function measure(host: string, skills: readonly SkillText[], install?: readonly string[]): Promise<Sizes> {
  const model = await startModelServer(() => "Done.", protocols);
  const variables = { ENABLE_TOOL_SEARCH: undefined, REPERTOIRE_WARM_PROCESS: "false" };
  const me = userOf(host, model, temporaryFolder, { onPath: true, variables });
  const { skills: folder, codeMode: before } = realHosts[host];
  writeLibrary(skills, join(me.user, folder));
  const installed = install && (await me.repertoire("install", host, "--yes", ...install));
  if (installed?.code) throw new Error(`Installing failed: ${installed.stdout}${installed.stderr}`);

  const sizes: number[][] = [];
  for (const prompts of conversations) {
    const turns: number[] = [];
    for (const prompt of prompts) {
      const { text, body } = (await me.say(prompt, { resume: turns.length > 0, before })).at(-1);
      turns.push(tokensOf(text) + tokensOf(JSON.stringify([body.tools, body.input?.[0].tools])));
    }
    sizes.push(turns);
  }
  await model.close();
  const listing = /The following skills are available.*?\n\n.*?\n\n|<skills_instructions>.*<\/skills_instructions>/s;
  return {
    every: mean(sizes.flat()),
    last: mean(sizes.map((turns) => turns.at(-1)!)),
    listing: tokensOf(listing.exec(model.requests.at(-1).text)?.[0] ?? ""),
    reported: install ? (await me.repertoire("stats")).json().tokensSaved / conversations.length : Number.NaN,
  };
}

const rows: (string | number)[][] = [];
for (const host of HOSTS) {
  const bare = await measure(host, []);
  const row = (title: string, { every, last, reported }: Sizes, before: Sizes): (string | number)[] => [
    `${host}, ${title}`,
    ...[every, every - bare.every, every - bare.every + bare.listing, before.last - last, reported].map(Math.round),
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
  `Tokens, over ${conversations.length} conversations with ${conversations.flat().length} prompts`,
  ["", "request", "for the library", "with the host's own skills", "saved in a conversation", "by `stats`"],
  rows,
);
