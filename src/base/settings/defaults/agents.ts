import { choice, count, flag, number, text, texts } from "../setting.js";

export const hosts = {
  warmProcess: flag(true, "Let hooks start a private process that keeps the index and the embedding model loaded.", {
    variable: "REPERTOIRE_WARM_PROCESS",
  }),
  warmIdleMinutes: number(60, "How long the warm process stays without a request.", { max: 10_080 }),
  warmWaitMs: count(1_500, "How long a hook waits for a running warm process before it answers by keywords.", {
    min: 100,
    max: 60_000,
  }),
  warmProjects: count(8, "The most project folders that the warm process keeps open.", { min: 1 }),
  hookQuickRouting: flag(
    true,
    "Let hooks embed a prompt once, and not also sentence by sentence, which finds a little more.",
  ),
  hookTimeoutSeconds: count(10, "The time limit that `install` gives each hook.", { min: 1 }),
  hookSessionDays: number(14, "How long hooks remember what a session has been sent."),
};

export const runs = {
  maxNoteCharacters: count(10_000, "The longest note on a run.", { min: 1 }),
  maxRunNotes: count(1_000, "The most notes on one run.", { min: 1 }),
  maxResultCharacters: count(30_000, "The most of a reference, a file or a script's output that is returned at once.", {
    min: 100,
  }),
  prefetchSkills: count(5, "How many candidates a conversation reads before the model is called.", { max: 10 }),
  idleRequests: count(2, "How many requests an unfinished skill stays in a conversation without being chosen.", {
    harmless: true,
  }),
  memories: count(5, "How many recycled skills a conversation remembers, in a line each.", { harmless: true }),
  toolSwapTokens: count(
    4_000,
    "Past this many tokens of conversation, closed tools stay listed until the list must change, to keep the prompt cache.",
    { harmless: true },
  ),
  maxCallsPerReply: count(16, "The most tool calls of one reply that are run.", { min: 1 }),
  maxRepeats: count(3, "How often one call may give the same result, with nothing new tried in between.", { min: 1 }),
  maxModelSteps: count(60, "The most model calls that `ask` makes for one request.", { min: 1 }),
  modelSilenceSeconds: count(300, "How long `ask` waits for a model that says nothing.", { min: 1, max: 86_400 }),
  keptConversations: count(20, "How many of the latest `ask` conversations can be resumed.", { min: 1 }),
  scriptSeconds: count(120, "The time limit of a skill's script, and of an MCP call in `ask`.", {
    min: 1,
    max: 86_400,
  }),
  scriptNetwork: flag(false, "Let sandboxed scripts use the network."),
  scriptVariables: texts([], "Environment variables that scripts may see, besides the locale and the search path."),
  sandbox: choice(["auto", "required", "off"], "Confine scripts where the system can, always, or never."),
};

export const models = {
  embedder: text(
    "",
    "The embedding model: `none`, a hub name, a folder, or a name at `embedderUrl`. Default: the one that `model pull` fetches.",
    { variable: "REPERTOIRE_EMBEDDER" },
  ),
  embedderUrl: text("", "The base URL of an OpenAI-compatible embedding service, to use in place of a local model.", {
    variable: "REPERTOIRE_EMBEDDER_URL",
  }),
  embedderKeyVariable: text("REPERTOIRE_EMBEDDER_KEY", "The environment variable that holds that service's key."),
  embedderTimeoutMs: count(3_000, "How long routing waits for that service before it answers by keywords.", { min: 1 }),
  embedderThreads: count(0, "The threads that a local embedding model runs on. 0: half of the cores, from 1 to 4.", {
    max: 64,
  }),
  models: text("", "Where pulled models are kept. Default: `models` in the home.", { variable: "REPERTOIRE_MODELS" }),
  hubUrl: text("https://huggingface.co", "The hub, or a mirror of it, that `model pull` fetches from.", {
    variable: "HF_ENDPOINT",
  }),
  model: text("", "The language model's name at its provider.", {
    variable: "REPERTOIRE_MODEL",
  }),
  modelProvider: choice(
    ["openai-compatible", "openai", "anthropic"],
    "The language model's protocol. `openai` is the Responses API, which OpenAI's own address always gets.",
    {
      variable: "REPERTOIRE_MODEL_PROVIDER",
    },
  ),
  modelUrl: text("", "The language model's base URL, such as http://localhost:11434/v1. Default: the provider's own.", {
    variable: "REPERTOIRE_MODEL_URL",
  }),
  modelKeyVariable: text("REPERTOIRE_MODEL_KEY", "The environment variable that holds the language model's key."),
};
