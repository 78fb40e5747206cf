import { openAiLoop } from "../../src/run/adapters/openai-loop.js";
import { Conversation } from "../../src/run/conversation/conversation.js";
import { openAiChat } from "./model-protocols/openai-chat.js";
import { skill } from "./scratch.js";

export const toolNames = Array.from({ length: 15 }, (_, index) => `tool_${index + 1}`);

const steps = (...texts) => `## Workflow\n${texts.map((text, index) => `${index + 1}. ${text}`).join("\n")}`;

export const talkSkills = {
  ...skill("invoices", "Reconcile invoices with bank payments.", {
    triggers: "reconcile invoices",
    body: steps("Fetch them with tool_1.", "Match them with tool_2, by references/rules.md.", "Sum up."),
  }),
  "invoices/references/rules.md": "Amounts match to the cent.",
  ...skill("translate", "Translate a contract into French.", {
    triggers: "translate the contract",
    body: "Keep names.",
  }),
  ...skill("migrate", "Migrate a warehouse.", {
    triggers: "migrate the warehouse",
    dependencies: toolNames,
    body: steps(`Use ${toolNames.slice(0, 10).join(", ")}.`, `Use ${toolNames.slice(10).join(", ")}.`),
  }),
  ...skill("deploy", "Deploy to production.", { "disable-model-invocation": true, body: "Push the button." }),
};

/** A conversation in which the test plays both the user and the model. Each move returns what the model sees next. */
export async function talkOn(workspace, { messages = [], ...options } = {}) {
  const ran = [];
  const tools = toolNames.map((name) => ({
    name,
    description: name === "tool_14" ? "Looks up the weather forecast." : "Does one thing.",
    inputSchema: { type: "object" },
    execute({ fail }) {
      ran.push(name);
      if (fail) throw new Error("It broke.");
      return `${name} ran`;
    },
  }));
  const conversation = await Conversation.open(workspace, options);
  const loop = openAiLoop(conversation, { tools });
  const look = async () => {
    const body = await loop.request(messages);
    const fault = openAiChat.faultIn(body);
    if (fault) throw new Error(fault);
    const { system, turns, tools } = openAiChat.read(body);
    return { system, tools: tools.slice(0, -1), sent: body.messages, text: turns.map(({ text }) => text).join("\n") };
  };
  return {
    conversation,
    messages,
    ran,
    look,
    say(content) {
      if (messages.length > 0) messages.push({ role: "assistant", content: "Done." });
      messages.push({ role: "user", content });
      return look();
    },
    async call(...calls) {
      const tool_calls = calls.map((call, index) => ({
        id: `call_${messages.length}_${index}`,
        function: { name: call.name ?? call, arguments: JSON.stringify(call.input ?? {}) },
      }));
      const reply = { role: "assistant", tool_calls };
      const results = await loop.answer(reply);
      messages.push(reply, ...results);
      return { ...(await look()), results: results.map(({ content }) => content) };
    },
  };
}
