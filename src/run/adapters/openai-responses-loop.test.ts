import OpenAI from "openai";
import { expect, it } from "vitest";
import { control } from "../../../test/support/feedback-agent.js";
import { responsesServer } from "../../../test/support/responses-api.js";
import { scratch, workspaceOn } from "../../../test/support/scratch.js";
import { talkSkills, toolNames } from "../../../test/support/talk.js";
import { Conversation } from "../conversation/conversation.js";
import { openAiResponsesLoop } from "./openai-responses-loop.js";

it("gates, runs and recycles a skill over the official client, and keeps reasoning with its calls", async () => {
  const server = await responsesServer([
    { calls: [{ name: "tool_2" }] },
    { calls: [{ name: "tool_1" }, control("advance", { step: 1 })] },
    { calls: [control("advance", { step: 2 }), control("finish", { success: true, note: "all paid" })] },
    "They are all paid.",
    "Voilà.",
  ]);
  const ran = [];
  const tools = toolNames.map((name) => ({ name, inputSchema: { type: "object" }, execute: () => ran.push(name) }));
  const conversation = await Conversation.open(workspaceOn(scratch(talkSkills)));
  const loop = openAiResponsesLoop(conversation, { tools, system: "You keep the books." });
  const client = new OpenAI({ baseURL: server.url, apiKey: "none" });
  const input = [];
  async function say(content) {
    input.push({ role: "user", content });
    for (;;) {
      const response = await client.responses.create({ model: "gpt-5.6", ...(await loop.request(input)) });
      const results = await loop.answer(response.output);
      input.push(...response.output, ...results);
      if (results.length === 0) return response.output_text;
    }
  }
  expect(await say("reconcile invoices")).toBe("They are all paid.");
  expect(await say([{ type: "input_text", text: "translate the contract" }])).toBe("Voilà.");

  const [first, refused, second, , next] = server.requests;
  expect([server.rejections, ran]).toEqual([[], ["tool_1"]]);
  expect(first.system).toMatch(/^You keep.*# Skills/s);
  expect(first.body.tools).toMatchObject(["tool_1", "skill_control"].map((name) => ({ name, strict: false })));
  expect(refused.turns.at(-1).text).toContain("It opens at step 2");
  expect(second.tools).toEqual(["tool_2", "skill_control"]);
  expect(next.text.match(/# Skill: \w+/g)).toEqual(["# Skill: translate"]);
  expect(next.body.input.at(-1).content.map(({ type }) => type)).toEqual(["input_text", "input_text"]);
});
