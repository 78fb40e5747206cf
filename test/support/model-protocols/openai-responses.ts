const textOf = (content) =>
  typeof content === "string" ? content : (content ?? []).map(({ text }) => text).join("\n");

const isCall = ({ type }) => type === "function_call" || type === "custom_tool_call";
const isResult = ({ type }) => type === "function_call_output" || type === "custom_tool_call_output";

/**
 * As much of the Responses API as Codex uses. A tool inside a namespace is named `namespace/tool`.
 * A call whose input is a string goes to a custom tool, such as the `exec` of code mode.
 */
export const openAiResponses = {
  name: "responses",
  path: "/responses",
  alwaysStreams: true,

  faultIn({ input }) {
    const answered = input.filter(isResult).map(({ call_id }) => call_id);
    const unanswered = input.filter(isCall).find(({ call_id }) => !answered.includes(call_id));
    return unanswered && `No tool output found for function call ${unanswered.call_id}.`;
  },

  read: ({ instructions = "", tools = [], input }) => ({
    system: instructions,
    tools: [...tools, ...input.flatMap((item) => item.tools ?? [])].flatMap(
      ({ name, tools: inner }) => inner?.map((tool) => `${name}/${tool.name}`) ?? name ?? [],
    ),
    turns: input.flatMap((item) => {
      const { role, content, call_id: id, output, name } = item;
      if (isResult(item)) return { role: "tool", id, text: textOf(output) };
      if (isCall(item)) return { role: "assistant", text: "", calls: [{ id, name }] };
      return content ? { role: role === "assistant" ? role : "user", text: textOf(content), calls: [] } : [];
    }),
  }),

  streamed({ text, calls }, _model, { input, output }) {
    const items = calls.map(({ id, name, input: given }) => {
      const [bare, namespace] = name.split("/").reverse();
      const call = { call_id: id, name: bare, namespace };
      return typeof given === "string"
        ? { type: "custom_tool_call", ...call, input: given }
        : { type: "function_call", ...call, arguments: JSON.stringify(given) };
    });
    if (text) items.push({ type: "message", role: "assistant", content: [{ type: "output_text", text }] });
    const usage = { input_tokens: input, output_tokens: output, total_tokens: input + output };
    return [
      ...items.map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response: { id: "resp_scripted", usage } },
    ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  },
};
