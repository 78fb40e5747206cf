// An app as a developer writes it: it routes, runs one skill through an adapter, and tries what needs a database.
import { setTimeout as sleep } from "node:timers/promises";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { ChatOpenAI } from "@langchain/openai";
import { createAgent } from "langchain";
import OpenAI from "openai";
import { openAiLoop, openLibrary } from "repertoire";
import { withSkills } from "repertoire/ai-sdk";
import { skillsMiddleware } from "repertoire/langchain";

const [skills, embedder, baseURL, ...used] = process.argv.slice(2);
const prompt = "reconcile invoices";

const frameworks = {
  async byHand(conversation) {
    const [loop, client] = [openAiLoop(conversation), new OpenAI({ baseURL, apiKey: "none" })];
    const request = await loop.request([{ role: "user", content: prompt }]);
    await loop.answer((await client.chat.completions.create({ model: "scripted", ...request })).choices[0].message);
  },
  async aiSdk(conversation) {
    const { generateText, stepCountIs } = await import("ai");
    const model = createOpenAICompatible({ name: "local", baseURL })("scripted");
    return generateText({ ...withSkills(conversation, { model }), prompt, stopWhen: stepCountIs(9) });
  },
  langChain(conversation) {
    const model = new ChatOpenAI({ model: "scripted", apiKey: "none", configuration: { baseURL } });
    return createAgent({ model, middleware: [skillsMiddleware(conversation)] }).invoke({ messages: prompt });
  },
  async openAiAgents(conversation) {
    const agents = await import("@openai/agents");
    const { withSkills: agentWithSkills } = await import("repertoire/openai-agents");
    agents.setTracingDisabled(true);
    const model = new agents.OpenAIChatCompletionsModel(new OpenAI({ baseURL, apiKey: "none" }), "scripted");
    return agents.run(agentWithSkills(conversation, new agents.Agent({ name: "Clerk", model })), prompt);
  },
};

async function main() {
  // Root may write anywhere.
  if (process.getuid?.() === 0) process.setuid(54_321);
  const notices = [];
  const library = await openLibrary({ skills: [skills], onNotice: (notice) => notices.push(notice) });
  const routed = (await library.route("帮我壓縮 holiday.png 這張圖片")).skills.map(({ name }) => name);
  const { text } = await library.context(prompt);

  // Only a vector finds this one, and they are all made in the background.
  const settings = { embedder, embedAtOnceCharacters: 0 };
  const withModel = await openLibrary({ skills: [skills], settings });
  const byMeaning = async () => (await withModel.route("predict revenue")).skills[0]?.name;
  for (let tries = 0; tries < 300 && !(await byMeaning()); tries++) await sleep(100);
  routed.push(await byMeaning());
  await withModel.close();

  const steps = {};
  for (const name of used) {
    const conversation = await library.conversation();
    await frameworks[name](conversation);
    const resumed = await library.conversation({ state: JSON.parse(JSON.stringify(conversation.save())) });
    steps[name] = resumed.runs[0].current_progress.step;
    await resumed.finish({ success: true });
  }

  const features = {
    record: () => library.record({ task: prompt, skills: ["invoices"], success: true }),
    stats: () => library.stats(),
    run: () => library.runs.start("invoices"),
  };
  const outcomes = {};
  for (const [name, use] of Object.entries(features)) {
    outcomes[name] = await use().then(
      () => "works",
      (error) => `${error.name} ${error.code}`,
    );
  }
  await library.close();
  console.log(JSON.stringify({ routed, text, steps, outcomes, notices }));
}

main();
