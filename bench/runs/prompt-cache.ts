import { getEncoding } from "js-tiktoken";
import { contentHash } from "../../src/base/hash.js";
import { type AnthropicMessage, blocksOf } from "../../src/run/adapters/anthropic-loop.js";

export interface Prompt {
  readonly tools: readonly object[];
  readonly system: readonly object[];
  readonly messages: readonly AnthropicMessage[];
}

const READ = 0.1;
const WRITE = 1.25;
const SHORTEST_CACHED = 1_024;
const BLOCKS_LOOKED_BACK = 20;

const encoding = getEncoding("o200k_base");
const counted = new Map<string, number>();

export function tokensOf(text: string): number {
  if (!counted.has(text)) counted.set(text, encoding.encode(text, "all").length);
  return counted.get(text)!;
}

interface Block {
  readonly text: string;
  readonly breakpoint: boolean;
}

function blocksIn({ tools, system, messages }: Prompt): Block[] {
  return [...tools, ...system, ...messages.flatMap(blocksOf)].map((block) => {
    const { cache_control, ...rest } = block as { cache_control?: object; text?: string; content?: string };
    return { text: rest.text ?? rest.content ?? JSON.stringify(rest), breakpoint: cache_control !== undefined };
  });
}

export const promptTokens = (prompt: Prompt): number =>
  blocksIn(prompt).reduce((sum, { text }) => sum + tokensOf(text), 0);

/** What prompts cost under Anthropic's cache, in units of one uncached token. No entry expires. */
export function cachedCost(prompts: readonly Prompt[]): number {
  const written = new Set<string>();
  let cost = 0;
  for (const blocks of prompts.map(blocksIn)) {
    let [key, tokens] = ["", 0];
    const prefixes = blocks.map(({ text, breakpoint }) => {
      key = contentHash(key + text);
      tokens += tokensOf(text);
      return { key, tokens, breakpoint: breakpoint && tokens >= SHORTEST_CACHED };
    });
    const reachable = (index: number): boolean =>
      prefixes.slice(index, index + BLOCKS_LOOKED_BACK).some(({ breakpoint }) => breakpoint);
    const read = prefixes.findLast((prefix, index) => written.has(prefix.key) && reachable(index))?.tokens ?? 0;
    const cached = prefixes.findLast(({ breakpoint }) => breakpoint)?.tokens ?? 0;
    cost += READ * read + WRITE * (cached - read) + (tokens - cached);
    for (const prefix of prefixes) if (prefix.breakpoint) written.add(prefix.key);
  }
  return cost;
}
