import { closeSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { getEncoding } from "js-tiktoken";
import { looksLikeCorrection } from "../src/records/correction.js";
import { costOfCommand } from "./records/cost.js";
import { dataFolder, queriesOf, sample, skillsOf, temporaryFolder, writeLibrary } from "./support/data.js";
import { command, median, milliseconds, node, printTable, timeEach } from "./support/measure.js";

const data = dataFolder("npx tsx bench/import.ts <data folder> [megabytes]");
const size = Number(process.argv[3] ?? 1_000) * 1e6;
const routing = join(data, "routing");
const recordings = join(data, "evolution", "transcripts");
const prompts = queriesOf(routing, "skillstore-prompts").map(({ query }) => query);
const skills = writeLibrary(sample(skillsOf(routing, "skillstore-prompts"), 1_000));
const samples = ["claude-code", "codex", "gemini-cli"].flatMap((host) =>
  readdirSync(join(recordings, host)).map((name) => ({
    name,
    text: readFileSync(join(recordings, host, name), "utf8"),
  })),
);

function measure(name: string, paths: string, home: string): (string | number)[] {
  const { result, seconds, cpuSeconds, megabytes } = costOfCommand(["import", paths, "--skills", skills], {
    HOME: home,
  });
  return [name, result.files, result.tasks, seconds, cpuSeconds, megabytes];
}

/** A recording as another session, at another time and with other prompts, so that nothing in it is known. */
function copyOf(text: string, copy: number): string {
  let turn = 0;
  const prompt = (): string => JSON.stringify(prompts[(copy * 7 + turn++) % prompts.length]).slice(1, -1);
  const forCodex = prompt();
  return text
    .replace(/(?<="(?:sessionId|session_id|thread_id)": ?"|"payload":\{"id":")/g, `${copy}-`)
    .replace(/(?<="timestamp": ?")[^"]+/g, (time) => new Date(Date.parse(time) + copy * 600_000).toISOString())
    .replace(/(?<="role":"user","content":")(?=[a-zR])/g, () => `${prompt()} `)
    .replace(/(?<="input_text","text":"|"user_message","message":")(?=R|W)/g, () => `${forCodex} `);
}

function generate(from: typeof samples, bytes: number, oneFile: boolean): string {
  const folder = temporaryFolder();
  const all = openSync(join(folder, "all.jsonl"), "w");
  for (let copy = 0, written = 0; written < bytes; copy++) {
    const { name, text } = from[copy % from.length]!;
    const content = copyOf(text, copy);
    if (oneFile) writeSync(all, content);
    else writeFileSync(join(folder, `${copy}-${name}`), content);
    written += Buffer.byteLength(content);
  }
  closeSync(all);
  return folder;
}

const longest = [samples.toSorted((one, other) => other.text.length - one.text.length)[0]!];
const rows = [measure("the recordings themselves", recordings, temporaryFolder())];
for (const [name, from, bytes, oneFile] of [
  [`${size / 1e7} MB, three hosts`, samples, size / 10, false],
  [`${size / 1e6} MB, three hosts`, samples, size, false],
  [`${size / 1e6} MB in one file`, longest, size, true],
] as const) {
  const [folder, home] = [generate(from, bytes, oneFile), temporaryFolder()];
  rows.push(measure(name, folder, home));
  if (bytes === size && !oneFile) rows.push(measure("the same, again", folder, home));
  for (const each of [folder, home]) rmSync(each, { recursive: true });
}
printTable(
  "import, with 1,000 skills and a cold index",
  ["input", "files read", "tasks", "seconds", "CPU seconds", "peak MB"],
  rows,
);

printTable(
  "Opening requests that are taken for corrections",
  ["set", "requests", "taken"],
  ["pm-skills", "skillstore-prompts", "toole-single", "clinc-negatives", "zh-fastskills", "zh-home-intents"].map(
    (set) => {
      const queries = queriesOf(routing, set);
      return [set, queries.length, queries.filter(({ query }) => looksLikeCorrection(query)).length];
    },
  ),
);

const HOME = temporaryFolder();
node([command, "index", "--skills", skills], { HOME });
const client = new Client({ name: "bench", version: "1" });
const args = [command, "mcp", "--skills", skills];
const startUp = await milliseconds(() =>
  client.connect(new StdioClientTransport({ command: process.execPath, args, env: { HOME } })),
);
const { tools } = await client.listTools();
const tokens = (value: unknown): number => getEncoding("o200k_base").encode(JSON.stringify(value)).length;
const finds = await timeEach(sample(prompts, 500), (request) =>
  client.callTool({ name: "find_skills", arguments: { request } }),
);
printTable(
  "mcp, with 1,000 skills",
  ["tools", "tokens of the whole listing", "start-up ms", "median find_skills ms"],
  [[tools.length, tokens([tools, client.getInstructions()]), startUp, median(finds)]],
);
await client.close();
