import OpenAI from "openai";
import { openAiResponsesLoop } from "repertoire";
import { z } from "zod";
import { apiKey, baseURL, conversation, fileTools, library, modelName, request } from "./set-up.js";

const client = new OpenAI({ baseURL, apiKey });
const tools = fileTools.map(({ schema, ...rest }) => ({ ...rest, inputSchema: z.toJSONSchema(schema) }));
const loop = openAiResponsesLoop(conversation, { tools, system: "You help a product team." });

const input = [{ role: "user", content: request }];
for (let step = 0; step < 30 && input.at(-1).role !== "assistant"; step++) {
  const { output, output_text } = await client.responses.create({ model: modelName, ...(await loop.request(input)) });
  input.push(...output, ...(await loop.answer(output)));
  if (output_text) console.log(output_text);
}

await library.close();
