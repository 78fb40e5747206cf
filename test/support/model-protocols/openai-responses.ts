const textOf = (content) =>
  typeof content === "string" ? content : (content ?? []).map(({ text }) => text).join("\n");

/** As much of the Responses API as Codex uses. A tool inside a namespace is named `namespace/tool`. */
export const openAiResponses = {
  name: "responses",
  path: "/responses",
  alwaysStreams: true,

  faultIn({ input }) {
    const unanswered = input.find(
      ({ type, call_id }) =>
        type === "function_call" &&
        !input.some((item) => item.type === "function_call_output" && item.call_id === call_id),
    );
    return unanswered && `No tool output found for function call ${unanswered.call_id}.`;
  },

  read: ({ instructions = "", tools = [], input }) => ({
    system: instructions,
    tools: tools.flatMap(({ name, tools: inner }) => inner?.map((tool) => `${name}/${tool.name}`) ?? name ?? []),
    turns: input.flatMap(({ type, role, content, call_id: id, output, name }) => {
      if (type === "function_call_output") return { role: "tool", id, text: textOf(output) };
      if (type === "function_call") return { role: "assistant", text: "", calls: [{ id, name }] };
      return role ? { role: role === "assistant" ? role : "user", text: textOf(content), calls: [] } : [];
    }),
  }),

  streamed({ text, calls }, _model, { input, output }) {
    const items = calls.map(({ id, name, input: given }) => {
      const [bare, namespace] = name.split("/").reverse();
      return { type: "function_call", call_id: id, name: bare, namespace, arguments: JSON.stringify(given) };
    });
    if (text) items.push({ type: "message", role: "assistant", content: [{ type: "output_text", text }] });
    const usage = { input_tokens: input, output_tokens: output, total_tokens: input + output };
    return [
      ...items.map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response: { id: "resp_scripted", usage } },
    ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  },
};
