import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { atif, conversation } from "../../src/evolve/observe/trajectories.js";
import type { Action } from "../../src/records/task.js";
import { readRows } from "../support/data.js";

interface Block {
  readonly id?: string;
  readonly name?: string;
  readonly input?: unknown;
  readonly tool_use_id?: string;
  readonly content?: string | readonly { readonly text?: string }[];
  readonly is_error?: boolean;
}

const filesIn = (folder: string): string[] => readdirSync(folder).map((name) => join(folder, name));

/** Whole, where the product's own reader would cut them. */
function claudeCalls(file: string): Action[] {
  const blocks = readRows<{ message?: { content?: Block[] } }>(file).flatMap(({ message }) => message?.content ?? []);
  return blocks.flatMap(({ id, name, input }) => {
    const answer = id && blocks.find((block) => block.tool_use_id === id);
    if (!name || !answer) return [];
    const { content = "", is_error: failed } = answer;
    const result = typeof content === "string" ? content : content.map(({ text }) => text).join("\n");
    return { name, input: JSON.stringify(input), result, failed };
  });
}

/** Real tool calls with their output, in the order made. Each input is JSON. */
export function toolCalls(data: string): Record<"coding" | "airline" | "long", Action[]> {
  const [transcripts, trajectories] = [join(data, "evolution", "transcripts"), join(data, "evolution", "trajectories")];
  const coding = [
    ...filesIn(join(transcripts, "claude-code")).flatMap(claudeCalls),
    ...filesIn(join(trajectories, "atif"))
      .filter((file) => !file.endsWith("rewards.json"))
      .flatMap((file) => atif.parse(JSON.parse(readFileSync(file, "utf8"))).actions),
  ];
  const airline = readRows<{ messages: unknown }>(join(trajectories, "tau2-airline.jsonl")).flatMap(
    ({ messages }) => conversation.parse(messages).actions,
  );
  // A repeat within a turn would cost nothing once compressed.
  const long = new Map(coding.filter(({ result = "" }) => result.length >= 2_000).map((call) => [call.result, call]));
  return { coding, airline, long: [...long.values()] };
}

export const CALLS_PER_TURN = 10;

export const callsOfTurn = (calls: readonly Action[], turn: number): Action[] =>
  Array.from({ length: CALLS_PER_TURN }, (_, place) => calls[(turn * CALLS_PER_TURN + place) % calls.length]!);
