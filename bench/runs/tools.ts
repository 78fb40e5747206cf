import { type AgentTool, type Library, openAiLoop, openLibrary } from "../../src/index.js";
import type { ChatMessage } from "../../src/run/adapters/openai-loop.js";
import { parseSkill } from "../../src/skill/parse-skill.js";
import { dataFolder, type LabelledQuery, oddRows, queriesOf, skillsOf, temporaryFolder } from "../support/data.js";
import { percent, printTable } from "../support/measure.js";

const data = dataFolder("tsx bench/runs/tools.ts DATA_FOLDER (REPERTOIRE_MODELS holds the pulled model)");
const FEW_TOOLS = 40;
const LONG_CONVERSATION = 20;

const tools = skillsOf(data, "toole-single").map(
  ({ id, skill_md }): AgentTool => ({
    name: id,
    description: parseSkill(skill_md, id).fields.description,
    inputSchema: { type: "object" },
    execute: () => "A result of some length. ".repeat(200),
  }),
);
const requests = oddRows(queriesOf(data, "toole-single"));

/** Whether each request's tool is sent with it. A scripted model then calls that tool, if it can. */
async function converse(library: Library, own: AgentTool[], queries: readonly LabelledQuery[]): Promise<boolean[]> {
  const loop = openAiLoop(await library.conversation(), { tools: own });
  const messages: ChatMessage[] = [];
  const hits: boolean[] = [];
  for (const { id, query, expected } of queries) {
    messages.push({ role: "user", content: query });
    const needed = (await loop.request(messages)).tools.find((tool) => expected.includes(tool.function.name));
    hits.push(needed !== undefined);
    if (needed) {
      const call = { role: "assistant", tool_calls: [{ id, function: { ...needed.function, arguments: "{}" } }] };
      messages.push(call, ...(await loop.answer(call)));
    }
    messages.push({ role: "assistant", content: "Done." });
  }
  return hits;
}

/** Deals the tools into sets of about `size`. Each set gets the requests for its tools, `turns` to a conversation. */
async function openShare(library: Library, size: number, turns: number): Promise<number> {
  const sets = Math.round(tools.length / size);
  const hits: boolean[] = [];
  for (let set = 0; set < sets; set++) {
    const own = tools.filter((_, index) => index % sets === set);
    const queries = requests.filter(({ expected }) => own.some(({ name }) => expected.includes(name)));
    while (queries.length > 0) hits.push(...(await converse(library, own, queries.splice(0, turns))));
  }
  return percent(hits);
}

const rows: (string | number)[][] = [];
for (const [label, settings] of [
  ["with the model", {}],
  ["keywords alone", { embedder: "none" }],
] as const) {
  const library = await openLibrary({ skills: [temporaryFolder()], home: temporaryFolder(), settings });
  const shares: number[] = [];
  for (const size of [tools.length, FEW_TOOLS]) {
    shares.push(await openShare(library, size, 1), await openShare(library, size, LONG_CONVERSATION));
  }
  rows.push([label, ...shares]);
  await library.close();
}
printTable(
  `Requests whose tool is among the 8 that are open, in % of ${requests.length}`,
  ["", ...[tools.length, FEW_TOOLS].flatMap((size) => [`${size} tools`, `${size}, in ${LONG_CONVERSATION} turns`])],
  rows,
);
