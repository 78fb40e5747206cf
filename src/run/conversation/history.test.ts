import fc from "fast-check";
import { expect, it } from "vitest";
import { control } from "../../../test/support/feedback-agent.js";
import { anthropicMessages as anthropic } from "../../../test/support/model-protocols/anthropic-messages.js";
import { openAiChat as openAi } from "../../../test/support/model-protocols/openai-chat.js";
import { scratch, workspaceOn } from "../../../test/support/scratch.js";
import { talkSkills, toolNames } from "../../../test/support/talk.js";
import { anthropicLoop } from "../adapters/anthropic-loop.js";
import { openAiLoop } from "../adapters/openai-loop.js";
import { Conversation } from "./conversation.js";

const call = fc.constantFrom(
  ...["tool_1", "tool_2", "tool_12", "no_such_tool"].map((name) => ({ name, input: {} })),
  { name: "tool_1", input: { fail: true } },
  { name: "tool_1", input: "{broken" },
  ...[1, 2, 3].map((step) => control("advance", { step })),
  ...["back", "leave", "dance"].map((action) => control(action)),
  ...[true, false].map((success) => control("finish", { success })),
  ...["translate", "invoices", "nothing at all"].map((name) => control("load", { name })),
  control("read", { name: "references/rules.md" }),
  control("open_tool", { name: "tool_12", note: "needed" }),
);

const request = fc.constantFrom("reconcile invoices", "translate the contract", "migrate the warehouse", "go on", "hi");
const calls = fc.array(call, { minLength: 1, maxLength: 7 });
const event = fc.oneof(
  fc.record({ say: request }),
  { weight: 3, arbitrary: fc.record({ calls, reuseIds: fc.boolean() }) },
  fc.record({ calls, interrupted: fc.constant(true) }),
  fc.record({ calls, say: request }),
  fc.record({ cutAt: fc.nat() }),
  fc.record({ restore: fc.constant(true) }),
);

const tools = toolNames.map((name) => ({
  name,
  inputSchema: { type: "object" },
  execute: ({ fail }) => (fail ? Promise.reject(new Error("It broke.")) : ""),
}));

const usage = { input: 0, output: 0 };
const providers = [
  ["OpenAI", openAi, openAiLoop, (calls) => openAi.whole({ calls }, "", usage).choices[0].message],
  ["Anthropic", anthropic, anthropicLoop, (calls) => anthropic.whole({ calls }, "", usage)],
];

it.each(providers)(
  "whatever is refused, recycled, cut or interrupted, %s accepts the history",
  async (_name, protocol, loopOn, replyWith) => {
    const settings = { maxCallsPerReply: 5, budget: 400, idleRequests: 1 };
    const workspace = workspaceOn(scratch(talkSkills), { settings });
    const property = fc.asyncProperty(
      request,
      fc.array(event, { maxLength: 20, size: "max" }),
      async (first, events) => {
        let conversation = await Conversation.open(workspace);
        const messages = [{ role: "user", content: first }];
        for (const [turn, { say, calls, reuseIds, interrupted, cutAt, restore }] of [{}, ...events].entries()) {
          if (restore)
            conversation = await Conversation.open(workspace, {
              state: JSON.parse(JSON.stringify(conversation.save())),
            });
          const loop = loopOn(conversation, { tools });
          const reply =
            calls && replyWith(calls.map((one, index) => ({ ...one, id: `c${reuseIds ? 0 : turn}_${index}` })));
          const results = reply ? await loop.answer(reply) : [];
          if (reply) messages.push(reply);
          // With calls, this is a user who speaks before the results are in.
          if (say) messages.push({ role: "user", content: say });
          if (!interrupted) messages.push(...results);
          if (cutAt !== undefined) messages.splice(0, cutAt % messages.length, { role: "user", content: "A summary." });

          const untouched = JSON.stringify(messages);
          const body = { max_tokens: 1, ...(await loop.request(messages)) };
          expect(protocol.faultIn(body)).toBeUndefined();
          expect(body.tools.length).toBeLessThanOrEqual(9);
          expect(JSON.stringify(messages)).toBe(untouched);
          const bodies = JSON.stringify(body.messages).match(/# Skill: \w+/g) ?? [];
          expect(bodies).toEqual([...new Set(bodies)]);
        }
      },
    );
    await fc.assert(property, { seed: 4, numRuns: 60 });
  },
);
