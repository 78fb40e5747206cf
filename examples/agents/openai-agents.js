import { Agent, OpenAIChatCompletionsModel, run, setTracingDisabled, tool } from "@openai/agents";
import OpenAI from "openai";
import { withSkills } from "repertoire/openai-agents";
import { apiKey, baseURL, conversation, fileTools, library, modelName, request } from "./set-up.js";

setTracingDisabled(true);
const agent = new Agent({
  name: "Analyst",
  instructions: "You help a product team.",
  model: new OpenAIChatCompletionsModel(new OpenAI({ baseURL, apiKey }), modelName),
  tools: fileTools.map(({ schema, ...rest }) => tool({ ...rest, parameters: schema })),
});

const { finalOutput } = await run(withSkills(conversation, agent), request, { maxTurns: 30 });

console.log(finalOutput);
await library.close();
