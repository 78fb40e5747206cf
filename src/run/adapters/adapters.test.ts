import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { ChatOpenAI } from "@langchain/openai";
import * as agents from "@openai/agents";
import { streamText } from "ai";
import * as langchain from "langchain";
import OpenAI from "openai";
import { expect, it } from "vitest";
import { z } from "zod";
import { control, modelServer } from "../../../test/support/feedback-agent.js";
import { scratch, workspaceOn } from "../../../test/support/scratch.js";
import { talkSkills, toolNames } from "../../../test/support/talk.js";
import { Conversation } from "../conversation/conversation.js";
import { withSkills } from "./ai-sdk.js";
import { skillsMiddleware } from "./langchain.js";
import { withSkills as agentWithSkills } from "./openai-agents.js";

const OWN = "You keep the books.";
const schema = z.object({ fail: z.boolean() });

/** Each gives a function that takes a request, and keeps the history in the framework's own way. */
const onAiSdk = (modelAt) => (conversation, url, execute) => {
  const tool = (name) => ({
    inputSchema: schema,
    async *execute(input) {
      yield "working";
      yield { result: execute(name, input) };
    },
  });
  const skilled = withSkills(conversation, {
    model: modelAt(url),
    tools: Object.fromEntries(toolNames.map((name) => [name, tool(name)])),
  });
  const messages = [];
  return async (content) => {
    messages.push({ role: "user", content });
    const result = streamText({ ...skilled, system: OWN, messages, stopWhen: () => false });
    messages.push(...(await result.response).messages);
  };
};

const frameworks = {
  "AI SDK": onAiSdk((baseURL) => createOpenAICompatible({ name: "local", baseURL })("scripted")),
  "AI SDK on Anthropic": onAiSdk((baseURL) => createAnthropic({ baseURL, apiKey: "none" })("claude-sonnet-4-5")),

  "OpenAI Agents SDK"(conversation, baseURL, execute) {
    agents.setTracingDisabled(true);
    const tools = toolNames.map((name) =>
      agents.tool({ name, description: name, parameters: schema, execute: (input) => execute(name, input) }),
    );
    const modelProvider = new agents.OpenAIProvider({
      openAIClient: new OpenAI({ baseURL, apiKey: "none" }),
      useResponses: false,
    });
    const agent = agentWithSkills(
      conversation,
      new agents.Agent({ name: "Clerk", instructions: OWN, model: "scripted", tools }),
      { modelProvider },
    );
    const session = new agents.MemorySession();
    return async (request) => {
      const stream = await agents.run(agent, request, { session, stream: true });
      for await (const _ of stream);
      await stream.completed;
    };
  },

  LangChain(conversation, baseURL, execute) {
    const agent = langchain.createAgent({
      model: new ChatOpenAI({ model: "scripted", apiKey: "none", configuration: { baseURL } }),
      systemPrompt: OWN,
      tools: toolNames.map((name) => langchain.tool((input) => execute(name, input), { name, schema })),
      middleware: [skillsMiddleware(conversation)],
    });
    let messages = [];
    return async (content) => {
      ({ messages } = await agent.invoke({ messages: [...messages, { role: "user", content }] }));
    };
  },
};

it.each(Object.entries(frameworks))("%s gates, runs and recycles a skill", async (_name, build) => {
  const use = (name, fail = false) => ({ name, input: { fail } });
  const server = await modelServer([
    { calls: [use("tool_2")] },
    { calls: [use("tool_1", true), control("advance", { step: 1 })] },
    { calls: [use("tool_1"), control("advance", { step: 1 }), use("tool_2")] },
    { calls: [control("advance", { step: 2 }), control("finish", { success: true, note: "all paid" })] },
    "They are all paid.",
    "Voilà.",
  ]);
  const ran = [];
  const conversation = await Conversation.open(workspaceOn(scratch(talkSkills)));
  const say = build(conversation, server.url, (name, { fail }) => {
    if (fail) throw new Error("It broke.");
    ran.push(name);
    return "fine";
  });
  await say("reconcile invoices");
  await say("translate the contract");

  const [first, refused, failed, second, , next] = server.requests;
  expect(server.rejections).toEqual([]);
  expect(first).toMatchObject({
    tools: ["tool_1", "skill_control"],
    system: expect.stringMatching(/^You keep.*# Skills/s),
  });
  expect(refused.turns.at(-1).text).toContain("It opens at step 2");
  expect(failed.turns.at(-1).text).toContain("Not recorded");
  expect(second.tools).toEqual(["tool_2", "skill_control"]);
  expect(second.text.match(/# Skill: invoices|to the cent/g)).toEqual(["# Skill: invoices", "to the cent"]);
  expect(ran).toEqual(["tool_1", "tool_2"]);
  expect(next.text.match(/# Skill: \w+|to the cent|is recorded|succeeded: all paid/g)).toEqual([
    "succeeded: all paid",
    "# Skill: translate",
  ]);
});
