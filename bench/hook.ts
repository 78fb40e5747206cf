import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { readHookLog } from "../src/hosts/hook-log.js";
import { unspacedShare } from "../src/load/keywords/terms.js";
import { dataFolder, queriesOf, sample, skillsOf, temporaryFolder, writeLibrary } from "./support/data.js";
import { command, median, milliseconds, node, printTable, quantile } from "./support/measure.js";

const data = dataFolder("npx tsx bench/hook.ts <routing data> [skills] (REPERTOIRE_MODELS holds the pulled model)");
const size = Number(process.argv[3] ?? 1_000);
const PROMPTS = 60;
const LONG = 600;

const own = skillsOf(data, "skillstore-prompts").slice(0, size);
const library = [...own, ...(size > own.length ? skillsOf(data, "pool").slice(0, size - own.length) : [])];
const real = queriesOf(data, "agent-prompts").map(({ query }) => query);
const some = (holds: (text: string) => boolean): string[] => sample(real.filter(holds), PROMPTS);
const prompts = {
  English: some((text) => unspacedShare(text) === 0),
  Chinese: some((text) => unspacedShare(text) > 0.3),
  long: some(({ length }) => length > LONG),
};

// As a user has them: found by discovery, under a home of their own.
const user = temporaryFolder();
writeLibrary(library, join(user, ".claude", "skills"));
const rows: (string | number)[][] = [];

async function measure(label: string, items: readonly string[], run: (item: string, index: number) => string) {
  const times: number[] = [];
  const bare: number[] = [];
  let withSkills = 0;
  for (const [index, item] of items.entries()) {
    // People pause between prompts, and the warm process's threads go to sleep meanwhile.
    await sleep(30);
    bare.push(await milliseconds(() => node(["-e", "0"])));
    times.push(
      await milliseconds(
        () => (withSkills += Number(/# Skill:|may suit this request|"skills":\[\{/.test(run(item, index)))),
      ),
    );
  }
  const ratio = median(times) / median(bare);
  rows.push([label, median(times), quantile(times, 0.95), median(bare), ratio, `${withSkills} of ${items.length}`]);
}

function setUp(more: NodeJS.ProcessEnv) {
  const home = temporaryFolder();
  const variables = { HOME: user, USERPROFILE: user, REPERTOIRE_HOME: home, ...more };
  const cli = (...args: string[]): string => node([command, ...args], variables);
  const hook = (hook_event_name: string, fields: object): string =>
    node([command, "hook", "claude"], variables, JSON.stringify({ hook_event_name, cwd: user, ...fields }));
  // A new session each time, so that every prompt's skills are read and sent.
  let sessions = 0;
  const prompt = (text: string): string => hook("UserPromptSubmit", { prompt: text, session_id: `s${++sessions}` });
  return { home, cli, hook, prompt };
}

async function warmPid(home: string): Promise<number> {
  for (let tries = 0; tries < 3_000; tries++) {
    const name = readdirSync(join(home, "warm")).find((file) => file.endsWith(".json"));
    const address = name && JSON.parse(readFileSync(join(home, "warm", name), "utf8"));
    if (address?.listening) return address.pid;
    await sleep(20);
  }
  throw new Error(`The warm process did not start: ${JSON.stringify(readHookLog(home))}`);
}

async function measureWarm(label: string, variables: NodeJS.ProcessEnv, everything: boolean): Promise<string> {
  const { home, cli, hook, prompt } = setUp(variables);
  writeFileSync(join(home, "settings.json"), '{"warmIdleMinutes": 1}');
  const vectors = join(home, "cache", "vectors");
  const kept = variables.REPERTOIRE_EMBEDDER === "none" ? undefined : process.env.BENCH_VECTORS;
  if (kept && existsSync(kept)) cpSync(kept, vectors, { recursive: true });
  cli("index");
  if (kept) cpSync(vectors, kept, { recursive: true });
  const startingMs = await milliseconds(() => prompt(prompts.English[0]!));
  let pid = 0;
  const readyMs = await milliseconds(async () => (pid = await warmPid(home)));
  for (const [kind, items] of Object.entries(prompts)) await measure(`${kind} prompt, ${label}`, items, prompt);
  if (everything) {
    const call = { session_id: "s1", tool_name: "Bash", tool_input: { command: "ls" } };
    const tool_response = { stdout: "a line of output\n".repeat(200) };
    await measure("before a tool call", prompts.English, () => hook("PreToolUse", call));
    await measure("after a tool call", prompts.English, () => hook("PostToolUse", { ...call, tool_response }));
    await measure(`one-shot \`route\`, ${label}`, prompts.English, (text) => cli("route", "--json", "--", text));
  }
  const status = existsSync("/proc") ? readFileSync(`/proc/${pid}/status`, "utf8") : "";
  const megabytes = Math.round(Number(/VmRSS:\s*(\d+)/.exec(status)?.[1]) / 1024);
  process.kill(pid);
  const problems = readHookLog(home);
  if (problems.length > 0) throw new Error(`The hook logged problems: ${JSON.stringify(problems)}`);
  return `${label}: the prompt that started the process took ${Math.round(startingMs)} ms. The process was ready ${Math.round(readyMs)} ms later, and held ${megabytes} MB.`;
}

const model = {
  REPERTOIRE_MODELS: process.env.REPERTOIRE_MODELS,
  REPERTOIRE_EMBEDDER: process.env.REPERTOIRE_EMBEDDER,
};
process.chdir(user);
const { ready } = JSON.parse(setUp(model).cli("model", "status", "--json"));
const notes = [
  ready ? await measureWarm("warm, with vectors", model, true) : "No model is pulled, so vectors were not measured.",
  await measureWarm("warm, keywords", { REPERTOIRE_EMBEDDER: "none" }, !ready),
];
const cold = setUp({ REPERTOIRE_EMBEDDER: "none", REPERTOIRE_WARM_PROCESS: "false" });
cold.cli("index");
await measure("English prompt, no warm process", prompts.English, cold.prompt);

printTable(
  `The hook as a whole process, over ${library.length} skills (ms)`,
  ["case", "median", "95th percentile", "node -e 0", "ratio", "answers with a skill"],
  rows,
);
const lengths = Object.entries(prompts).map(([kind, items]) => `${kind} ${median(items.map(({ length }) => length))}`);
console.log(`\nMedian characters a prompt: ${lengths.join(", ")}.\n${notes.join("\n")}`);
