const textOf = (parts = []) => parts.flatMap(({ text }) => text ?? []).join("\n");

export const geminiWhole = {
  name: "gemini",
  path: ":generateContent",

  faultIn: ({ contents }) => (contents?.length ? undefined : "contents is not specified"),

  read: ({ systemInstruction, tools = [], contents }) => ({
    system: textOf(systemInstruction?.parts),
    tools: tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(({ name }) => name)),
    turns: contents.flatMap(({ role, parts }) => {
      const results = parts.flatMap(({ functionResponse: result }) =>
        result ? { role: "tool", id: result.id, text: JSON.stringify(result.response) } : [],
      );
      const calls = parts.flatMap(({ functionCall }) => functionCall ?? []);
      const turn = { role: role === "model" ? "assistant" : role, text: textOf(parts), calls };
      return results.length === parts.length ? results : [...results, turn];
    }),
  }),

  whole({ text, calls }, _model, { input, output }) {
    const parts = [
      ...(text ? [{ text }] : []),
      ...calls.map(({ name, input: args }) => ({ functionCall: { name, args } })),
    ];
    return {
      candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
      usageMetadata: { promptTokenCount: input, candidatesTokenCount: output, totalTokenCount: input + output },
    };
  },
};

export const geminiStreamed = {
  ...geminiWhole,
  path: ":streamGenerateContent",
  alwaysStreams: true,
  streamed: (...reply) => [`data: ${JSON.stringify(geminiWhole.whole(...reply))}\n\n`],
};
