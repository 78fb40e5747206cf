import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, tool } from "ai";
import { withSkills } from "repertoire/ai-sdk";
import { apiKey, baseURL, conversation, fileTools, library, modelName, request } from "./set-up.js";

const model = createOpenAICompatible({ name: "local", baseURL, apiKey })(modelName);
const tools = Object.fromEntries(
  fileTools.map(({ name, description, schema, execute }) => [
    name,
    tool({ description, inputSchema: schema, execute }),
  ]),
);

const { text } = await generateText({
  ...withSkills(conversation, { model, tools }),
  prompt: request,
  stopWhen: ({ steps }) => steps.length >= 30,
});

console.log(text);
await library.close();
