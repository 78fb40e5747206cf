import type { RouteOptions } from "../../../load/routing.js";
import { type Address, addressFile, reach, readAddress, variablesMatching } from "./address.js";

/** Who asks, and so which library is meant. Paths are absolute. */
export interface Caller {
  readonly home: string;
  readonly skills: readonly string[];
  readonly cwd: string;
  readonly variables: NodeJS.ProcessEnv;
}

export interface HookCall {
  readonly caller: Caller;
  readonly host: string;
  /** What the host sent. */
  readonly input: string;
}

export type Question = HookCall | { readonly caller: Caller; readonly request: string; readonly options: RouteOptions };

/** One line of JSON. The reply is the reply secret, the answer if there is one, and a line break. */
export type Envelope = Question & {
  readonly secret: string;
  /** After this time the caller does the work itself, so the warm process must leave no trace of it. */
  readonly deadline: number;
};

export interface Asked {
  readonly answer?: string;
  /** False if there is surely no process that is ready or getting ready. */
  readonly running: boolean;
}

/** Never fails, and never waits for a process that is still starting. */
export async function askWarmProcess(dist: string, question: Question): Promise<Asked> {
  try {
    const address = readAddress(addressFile(dist, question.caller.home));
    if (!address?.listening) return { running: address !== undefined };
    // It throws unless the process is alive and this user's.
    process.kill(address.pid, 0);
    return await exchange(address.listening, question);
  } catch {
    return { running: false };
  }
}

function exchange(listening: NonNullable<Address["listening"]>, question: Question): Promise<Asked> {
  const { callerSecret, replySecret, waitMs } = listening;
  const caller = { ...question.caller, variables: variablesMatching(listening.variables, question.caller.variables) };
  const envelope: Envelope = { ...question, caller, secret: callerSecret, deadline: Date.now() + waitMs };
  const socket = reach(listening.socket, (path) => process.getBuiltinModule("node:net").connect(path));
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    const timer = setTimeout(() => settle({ running: true }), waitMs);
    const settle = (asked: Asked): void => {
      clearTimeout(timer);
      socket.unref();
      resolve(asked);
    };
    socket.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      if (chunk.at(-1) !== 0x0a) return;
      const reply = Buffer.concat(chunks).toString();
      const running = reply.startsWith(replySecret);
      settle({ running, answer: (running && reply.slice(replySecret.length, -1)) || undefined });
    });
    socket.on("error", () => settle({ running: false })).on("end", () => settle({ running: false }));
    socket.write(`${JSON.stringify(envelope)}\n`);
  });
}
