import OpenAI from "openai";
import { openAiLoop } from "repertoire";
import { z } from "zod";
import { apiKey, baseURL, conversation, fileTools, library, modelName, request } from "./set-up.js";

const client = new OpenAI({ baseURL, apiKey });
const tools = fileTools.map(({ schema, ...rest }) => ({ ...rest, inputSchema: z.toJSONSchema(schema) }));
const loop = openAiLoop(conversation, { tools, system: "You help a product team." });

const messages = [{ role: "user", content: request }];
for (let step = 0; step < 30 && messages.at(-1).role !== "assistant"; step++) {
  const { choices } = await client.chat.completions.create({ model: modelName, ...(await loop.request(messages)) });
  messages.push(choices[0].message, ...(await loop.answer(choices[0].message)));
}

console.log(messages.at(-1).content);
await library.close();
