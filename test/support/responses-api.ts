import { onTestFinished } from "vitest";
import { openAiChat } from "./model-protocols/openai-chat.js";
import { openAiResponses } from "./model-protocols/openai-responses.js";
import { startModelServer } from "./model-server.js";

/** Looks like a secret, as the real ones do. */
const SEALED = "gAAAAABpQ7x-Zk3Jv9TqLw2Rm8YbHc5NdUe1FsXo4KiPa6GyVt0BnMrE_hWjCzS7lDuIfO9qA3xKp2Lm";

function outputOf({ id, text, calls }) {
  const content = [{ type: "output_text", text, annotations: [] }];
  return [
    { type: "reasoning", id: `rs_${id}`, summary: [], encrypted_content: SEALED },
    ...(text ? [{ type: "message", id: `msg_${id}`, role: "assistant", status: "completed", content }] : []),
    ...calls.map(({ id: call_id, name, input }) => {
      const item = { type: "function_call", id: `fc_${call_id}`, status: "completed" };
      return { ...item, call_id, name, arguments: JSON.stringify(input) };
    }),
  ];
}

/** The Responses API as a reasoning model speaks it to any client, with nothing kept on the server. */
const reasoningResponses = {
  ...openAiResponses,
  alwaysStreams: false,

  read(body) {
    const read = openAiResponses.read(body);
    for (const call of read.turns.flatMap(({ calls = [] }) => calls)) {
      call.input = JSON.parse(body.input.find(({ call_id }) => call_id === call.id).arguments);
    }
    return read;
  },

  faultIn(body) {
    for (const [index, { type, encrypted_content: sealed }] of body.input.entries()) {
      const next = body.input[index + 1];
      if (type === "item_reference") return "The item was not found.";
      if (type !== "reasoning") continue;
      if (sealed !== SEALED) return "The encrypted content could not be verified.";
      if (next?.type !== "function_call" && next?.role !== "assistant") {
        return "An item of type 'reasoning' was provided without its required following item.";
      }
    }
    return openAiResponses.faultIn(body);
  },

  whole: (reply, model, { input, output }) => ({
    id: `resp_${reply.id}`,
    object: "response",
    created_at: 1,
    status: "completed",
    model,
    output: outputOf(reply),
    usage: { input_tokens: input, output_tokens: output, total_tokens: input + output },
  }),

  streamed(reply, model, usage) {
    const response = reasoningResponses.whole(reply, model, usage);
    const events = response.output.flatMap((item, output_index) => [
      { type: "response.output_item.added", output_index, item },
      ...(item.content ? [{ type: "response.output_text.delta", item_id: item.id, delta: reply.text }] : []),
      { type: "response.output_item.done", output_index, item },
    ]);
    return [{ type: "response.created", response }, ...events, { type: "response.completed", response }].map(
      (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`,
    );
  },
};

const chatWithoutTools = {
  ...openAiChat,
  faultIn: (body) =>
    body.tools ? "Function tools are not supported here. Use /v1/responses." : openAiChat.faultIn(body),
};

/** A scripted server that, like OpenAI's current models, takes tools only over the Responses API. */
export async function responsesServer(script) {
  const server = await startModelServer(script, [reasoningResponses, chatWithoutTools]);
  onTestFinished(server.close);
  return server;
}
