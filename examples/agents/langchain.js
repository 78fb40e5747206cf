import { ChatOpenAI } from "@langchain/openai";
import { createAgent, tool } from "langchain";
import { skillsMiddleware } from "repertoire/langchain";
import { apiKey, baseURL, conversation, fileTools, library, modelName, request } from "./set-up.js";

const agent = createAgent({
  model: new ChatOpenAI({ model: modelName, apiKey, configuration: { baseURL } }),
  tools: fileTools.map(({ execute, ...rest }) => tool(execute, rest)),
  middleware: [skillsMiddleware(conversation)],
});

const { messages } = await agent.invoke({ messages: [{ role: "user", content: request }] }, { recursionLimit: 60 });

console.log(messages.at(-1).text);
await library.close();
