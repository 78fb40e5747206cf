import { blocksOf, faultInToolNames, textOf } from "./content.js";

const toolsOf = (body) => (body.tools ?? []).map(({ name }) => name);
const ofType = (blocks, wanted) => blocks.filter(({ type }) => type === wanted);

/** The API joins neighbouring messages of one role. */
function joined(messages) {
  const turns = [];
  for (const { role, content } of messages) {
    if (turns.at(-1)?.role === role) turns.at(-1).blocks.push(...blocksOf(content));
    else turns.push({ role, blocks: [...blocksOf(content)] });
  }
  return turns;
}

function faultInTurns(messages) {
  let waiting = [];
  for (const { role, blocks } of [...joined(messages), { role: "user", blocks: [{ type: "end" }] }]) {
    if (role !== "user" && role !== "assistant") return `Unexpected role "${role}".`;
    if (blocks.length === 0) return "All messages must have non-empty content.";
    if (ofType(blocks, "text").some(({ text }) => !text.trim())) return "Text content blocks must be non-empty.";
    const leading = blocks.slice(0, waiting.length).map((block) => block.tool_use_id);
    const unanswered = waiting.filter((id) => !leading.includes(id));
    if (unanswered.length > 0) {
      return `tool_use ids were found without tool_result blocks immediately after: ${unanswered.join(", ")}`;
    }
    if (ofType(blocks, "tool_result").length > waiting.length) return "Unexpected tool_use_id in tool_result blocks.";
    waiting = ofType(blocks, "tool_use").map(({ id }) => id);
  }
  return undefined;
}

function whole({ id, text, calls }, model, usage) {
  return {
    id: `msg_${id}`,
    type: "message",
    role: "assistant",
    model,
    content: [...(text ? [{ type: "text", text }] : []), ...calls.map((call) => ({ type: "tool_use", ...call }))],
    stop_reason: calls.length > 0 ? "tool_use" : "end_turn",
    stop_sequence: null,
    usage: { input_tokens: usage.input, output_tokens: usage.output },
  };
}

export const anthropicMessages = {
  name: "anthropic",
  path: "/messages",

  faultIn(body) {
    if (!body.max_tokens) return "max_tokens: Field required";
    if (!body.messages?.length) return "messages: at least one message is required";
    if (body.tools?.some((tool) => !tool.type && tool.input_schema?.type !== "object")) {
      return "tools: input_schema.type must be 'object'";
    }
    const blocks = [
      ...(body.tools ?? []),
      ...blocksOf(body.system),
      ...body.messages.flatMap((m) => blocksOf(m.content)),
    ];
    if (blocks.filter((block) => block.cache_control).length > 4) {
      return "A maximum of 4 blocks with cache_control may be provided.";
    }
    return faultInTurns(body.messages) ?? faultInToolNames(toolsOf(body));
  },

  read: (body) => ({
    system: textOf(body.system),
    tools: toolsOf(body),
    turns: joined(body.messages).flatMap(({ role, blocks }) => {
      const results = ofType(blocks, "tool_result").map((block) => ({
        role: "tool",
        id: block.tool_use_id,
        text: textOf(block.content),
      }));
      const calls = ofType(blocks, "tool_use").map(({ id, name, input }) => ({ id, name, input }));
      return results.length === blocks.length ? results : [...results, { role, text: textOf(blocks), calls }];
    }),
  }),

  whole,

  streamed(reply, model, usage) {
    const { content, stop_reason, ...message } = whole(reply, model, usage);
    const event = (type, rest) => `event: ${type}\ndata: ${JSON.stringify({ type, ...rest })}\n\n`;
    const blocks = content.flatMap((block, index) => {
      const [empty, delta] =
        block.type === "text"
          ? [{ text: "" }, { type: "text_delta", text: block.text }]
          : [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
      return [
        event("content_block_start", { index, content_block: { ...block, ...empty } }),
        event("content_block_delta", { index, delta }),
        event("content_block_stop", { index }),
      ];
    });
    return [
      event("message_start", { message: { ...message, content: [], stop_reason: null } }),
      ...blocks,
      event("message_delta", { delta: { stop_reason, stop_sequence: null }, usage: message.usage }),
      event("message_stop", {}),
    ];
  },
};
