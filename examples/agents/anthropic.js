import Anthropic from "@anthropic-ai/sdk";
import { anthropicLoop } from "repertoire";
import { z } from "zod";
import { apiKey, baseURL, conversation, fileTools, library, modelName, request } from "./set-up.js";

// This client adds /v1 by itself.
const client = new Anthropic({ baseURL: baseURL.replace(/\/v1\/?$/, ""), apiKey });
const tools = fileTools.map(({ schema, ...rest }) => ({ ...rest, inputSchema: z.toJSONSchema(schema) }));
const loop = anthropicLoop(conversation, { tools, system: "You help a product team." });

const messages = [{ role: "user", content: request }];
for (let step = 0; step < 30 && messages.at(-1).role !== "assistant"; step++) {
  const reply = await client.messages.create({ model: modelName, max_tokens: 4096, ...(await loop.request(messages)) });
  messages.push({ role: "assistant", content: reply.content }, ...(await loop.answer(reply)));
}

console.log(messages.at(-1).content.at(-1).text);
await library.close();
