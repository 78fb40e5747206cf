import { choice, count, flag, texts } from "../setting.js";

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
