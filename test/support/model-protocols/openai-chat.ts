import { faultInToolNames, textOf } from "./content.js";

const isSystem = ({ role }) => role === "system" || role === "developer";
const toolsOf = (body) => (body.tools ?? []).map((tool) => tool.function?.name);
const finishOf = ({ calls }) => (calls.length > 0 ? "tool_calls" : "stop");
const usageOf = ({ input, output }) => ({
  prompt_tokens: input,
  completion_tokens: output,
  total_tokens: input + output,
});

function messageOf({ text, calls }) {
  const toolCalls = calls.map(({ id, name, input }, index) => ({
    index,
    id,
    type: "function",
    function: { name, arguments: typeof input === "string" ? input : JSON.stringify(input) },
  }));
  return { role: "assistant", content: text || null, ...(calls.length > 0 && { tool_calls: toolCalls }) };
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export const openAiChat = {
  name: "openai",
  path: "/chat/completions",

  faultIn(body) {
    if (!body.messages?.length) return "Invalid 'messages': empty array.";
    if (body.tools?.length === 0) return "Invalid 'tools': empty array.";
    let waiting = [];
    for (const message of [...body.messages, { role: "end" }]) {
      if (message.role === "tool") {
        if (!waiting.includes(message.tool_call_id)) {
          return "Messages with role 'tool' must be a response to a preceding message with 'tool_calls'.";
        }
        if (message.content == null) return "A tool message needs content.";
        waiting.splice(waiting.indexOf(message.tool_call_id), 1);
      } else if (waiting.length > 0) {
        return `An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'. These had none: ${waiting.join(", ")}`;
      } else waiting = (message.tool_calls ?? []).map(({ id }) => id);
    }
    return faultInToolNames(toolsOf(body));
  },

  read: (body) => ({
    system: body.messages
      .filter(isSystem)
      .map(({ content }) => textOf(content))
      .join("\n"),
    tools: toolsOf(body),
    turns: body.messages
      .filter((message) => !isSystem(message))
      .map(({ role, content, tool_calls = [], tool_call_id }) => {
        const calls = tool_calls.map(({ id, function: call }) => ({
          id,
          name: call.name,
          input: parsed(call.arguments),
        }));
        return role === "tool"
          ? { role, id: tool_call_id, text: textOf(content) }
          : { role, text: textOf(content), calls };
      }),
  }),

  whole: (reply, model, usage) => ({
    id: `chatcmpl-${reply.id}`,
    object: "chat.completion",
    created: 0,
    model,
    choices: [{ index: 0, message: messageOf(reply), finish_reason: finishOf(reply) }],
    usage: usageOf(usage),
  }),

  streamed(reply, model, usage) {
    const chunk = (rest) =>
      `data: ${JSON.stringify({ id: `chatcmpl-${reply.id}`, object: "chat.completion.chunk", created: 0, model, ...rest })}\n\n`;
    return [
      chunk({ choices: [{ index: 0, delta: messageOf(reply), finish_reason: null }] }),
      chunk({ choices: [{ index: 0, delta: {}, finish_reason: finishOf(reply) }], usage: usageOf(usage) }),
      "data: [DONE]\n\n",
    ];
  },
};
