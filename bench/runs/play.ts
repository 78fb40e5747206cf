import { type AgentTool, anthropicLoop, type Library } from "../../src/index.js";
import type { AnthropicMessage } from "../../src/run/adapters/anthropic-loop.js";
import { withTimes } from "../support/measure.js";
import type { Prompt } from "./prompt-cache.js";

/** About as many tokens as asked for, different for each seed. */
const filler = (seed: string, tokens: number): string => `${seed} ${"and so it goes on ".repeat(tokens / 5)}`;

export const toolNames =
  "Read Write Edit Bash Grep Glob WebFetch WebSearch Task TodoWrite NotebookEdit AskUserQuestion query_database send_mail create_ticket search_tickets get_calendar upload_file render_chart post_message".split(
    " ",
  );

const tools: AgentTool[] = toolNames.map((name) => ({
  name,
  description: filler(name, 120),
  inputSchema: { type: "object", properties: { about: { type: "string" } } },
  execute: ({ about }) => filler(about, 400),
}));

const SYSTEM = filler("You are an assistant.", 1_000);
const CACHED = { cache_control: { type: "ephemeral" } };
const STEPS_WITH_WORK = 6;

/** In milliseconds. */
export interface Time {
  wall: number;
  cpu: number;
}

async function timed<Result>(total: Time, work: () => Promise<Result>): Promise<Result> {
  const { result, wall, cpu } = await withTimes(work);
  total.wall += wall;
  total.cpu += cpu;
  return result;
}

export interface Turn {
  readonly request: string;
  /** What was sent at each model call. */
  readonly prompts: readonly Prompt[];
  /** The library's time for each: preparing it, and handling the calls of its reply. */
  readonly times: readonly Time[];
  /** The messages that the same work leaves in an agent with no control tool, after the request. */
  readonly work: readonly AnthropicMessage[];
}

/**
 * Plays a conversation with a scripted model. If it gets only offers, it loads the first. For each of a skill's first
 * steps it calls one tool and then, in a reply of its own, records the step. It skips the rest, finishes and answers.
 */
export async function play(library: Library, requests: readonly string[]): Promise<Turn[]> {
  const conversation = await library.conversation();
  const loop = anthropicLoop(conversation, { tools, system: SYSTEM });
  const messages: AnthropicMessage[] = [];
  const turns: Turn[] = [];
  for (const request of requests) {
    const turn = { request, prompts: [] as Prompt[], times: [] as Time[], work: [] as AnthropicMessage[] };
    messages.push({ role: "user", content: request });
    let worked = 0;
    for (let answered = false; !answered; ) {
      const time = { wall: 0, cpu: 0 };
      const prompt = await timed(time, () => loop.request(messages));

      const { calls, step } = decide(prompt, conversation.openTools, worked);
      const isWork = calls[0]?.name !== "skill_control";
      if (isWork) worked = step;
      answered = calls.length === 0;
      const uses = calls.map((call, index) => ({ type: "tool_use", id: `call_${messages.length}_${index}`, ...call }));
      const reply = { role: "assistant", content: answered ? filler(request.slice(0, 20), 200) : uses };

      const results = await timed(time, () => loop.answer(reply));
      turn.times.push(time);
      const refused = results.flatMap(({ content }) => content).find(({ is_error }) => is_error);
      if (refused) throw new Error(`The scripted model was refused: ${refused.content}`);
      turn.prompts.push(prompt);
      messages.push(reply, ...results);
      if (isWork) turn.work.push(reply, ...results);
    }
    turns.push(turn);
  }
  return turns;
}

function decide(
  prompt: Prompt,
  open: readonly string[],
  worked: number,
): { calls: { name: string; input: object }[]; step: number } {
  const latest = prompt.messages.slice(prompt.messages.findLastIndex(isRequest));
  const cues = /Now do step (\d+) of (\d+) of |Every step of|has ended\./g;
  const [cue, at, of] = [...JSON.stringify(latest).matchAll(cues)].at(-1) ?? [];
  const [step, total] = [Number(at), Number(of)];
  const control = (input: object): { name: string; input: object } => ({ name: "skill_control", input });
  const finish = control({ action: "finish", success: true, note: filler("Done.", 20) });
  const offered = /may suit this request:(?:\\n-)? (.+?)(?:: |, |\.")/.exec(JSON.stringify(latest))?.[1];
  if (!cue && offered && latest.length === 1) return { calls: [control({ action: "load", name: offered })], step };
  if (!cue || cue === "has ended.") return { calls: [], step };
  if (!at) return { calls: [finish], step };
  if (step > STEPS_WITH_WORK) {
    const skipped = Array.from({ length: Math.min(total - step + 1, 15) }, (_, index) => step + index);
    return { calls: skipped.map((number) => control({ action: "advance", step: number, note: "Not needed." })), step };
  }
  if (worked === step)
    return {
      calls: [step === total ? finish : control({ action: "advance", step, note: filler("Found.", 20) })],
      step,
    };
  return { calls: [{ name: open[0]!, input: { about: `message ${prompt.messages.length}` } }], step };
}

const isRequest = ({ role, content }: AnthropicMessage): boolean =>
  role === "user" && (typeof content === "string" || content[0]?.type === "text");

/** The same work in an agent that shows every tool, and keeps each skill's text for good. Its cache never breaks. */
export function withoutRecycling(turns: readonly Turn[], added: readonly string[], listing = ""): Prompt[][] {
  const all = tools.map(({ name, description, inputSchema }) => ({ name, description, input_schema: inputSchema }));
  const system = [{ type: "text", text: SYSTEM + listing, ...CACHED }];
  const messages: AnthropicMessage[] = [];
  return turns.map(({ request, work }, index) => {
    messages.push({ role: "user", content: `${request}\n\n${added[index] ?? ""}` });
    return work.flatMap((message) => {
      const { role, content } = messages.at(-1)!;
      const blocks = typeof content === "string" ? [{ type: "text", text: content }] : content;
      const marked = { role, content: blocks.map((block) => ({ ...block, ...CACHED })) };
      const prompt = { tools: all, system, messages: [...messages.slice(0, -1), marked] };
      messages.push(message);
      return message.role === "assistant" ? [prompt] : [];
    });
  });
}
