import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { anthropicMessages } from "./model-protocols/anthropic-messages.js";
import { openAiChat } from "./model-protocols/openai-chat.js";

/**
 * A scripted model on loopback that speaks OpenAI chat and Anthropic messages, streamed or not, and rejects with
 * status 400 what those providers reject. It tests plumbing, never quality.
 *
 * `script` is a list of replies, or a function (it may be async) from a request to a reply.
 * - A request is `{protocol, system, tools: [name], turns, text, body}`. A turn is `{role: "user" | "assistant",
 *   text, calls: [{id, name, input}]}` or `{role: "tool", id, text}`; `text` joins the system text and all turns.
 * - A reply is a string, `{text?, calls?: [{name, input}]}`, or `{status, error}` for a failing provider.
 *
 * `url` ends in /v1. `requests` holds what was accepted, and `rejections` why the rest was not.
 */
export async function startModelServer(script, protocols = [openAiChat, anthropicMessages]) {
  const requests = [];
  const rejections = [];
  let callCount = 0;

  async function answer(incoming, response) {
    const path = new URL(incoming.url, "http://localhost").pathname;
    const protocol = protocols.find((candidate) => path.endsWith(candidate.path));
    const send = (status, value) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
    const fail = (status, message) =>
      send(status, { type: "error", error: { type: "invalid_request_error", message } });
    if (!protocol) return fail(404, `Nothing is served at ${path}.`);

    const body = await json(incoming);
    const fault = protocol.faultIn(body);
    if (fault) {
      rejections.push(fault);
      return fail(400, fault);
    }
    const read = protocol.read(body);
    const text = [read.system, ...read.turns.map((turn) => turn.text)].join("\n");
    const request = { protocol: protocol.name, ...read, text, body };
    requests.push(request);

    const given = typeof script === "function" ? await script(request) : script[requests.length - 1];
    if (given === undefined) return fail(400, "The script has no further reply.");
    if (given.status) return fail(given.status, given.error);
    const calls = (given.calls ?? []).map((call) => ({ id: `call_${++callCount}`, input: {}, ...call }));
    const reply = { id: requests.length, text: typeof given === "string" ? given : (given.text ?? ""), calls };
    const usage = { input: Math.ceil(text.length / 4), output: Math.ceil(JSON.stringify(reply).length / 4) };
    if (!body.stream && !protocol.alwaysStreams) return send(200, protocol.whole(reply, body.model, usage));
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(protocol.streamed(reply, body.model, usage).join(""));
  }

  const server = createServer((incoming, response) =>
    answer(incoming, response).catch((error) => {
      rejections.push(String(error.stack));
      response.writeHead(400).end(JSON.stringify({ error: { message: String(error) } }));
    }),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    rejections,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}
