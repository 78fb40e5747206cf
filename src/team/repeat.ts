import { setTimeout as sleep } from "node:timers/promises";
import { textOf } from "../base/errors.js";
import type { Text } from "../base/messages/message.js";

export interface Repetition {
  /** Settles after the first try, whether or not it worked. */
  readonly first: Promise<void>;
  /** Settles when the try that is under way has ended. */
  stop(): Promise<void>;
}

/** Does `work` now and after every pause, keeping no process alive. Only the first of a run of failures is reported. */
export function repeat(seconds: number, work: () => Promise<void>, report: (problem: Text) => void): Repetition {
  const stopped = new AbortController();
  let failing = false;
  async function attempt(): Promise<void> {
    try {
      await work();
      failing = false;
    } catch (error) {
      if (!failing) report(textOf(error));
      failing = true;
    }
  }
  const first = attempt();
  const rest = first.then(async () => {
    const options = { signal: stopped.signal, ref: false };
    while (await sleep(seconds * 1_000, true, options).catch(() => false)) await attempt();
  });
  return {
    first,
    stop() {
      stopped.abort();
      return rest;
    },
  };
}

/** Waits for `work`, but no longer than this. */
export function atMost(milliseconds: number, work: Promise<unknown>): Promise<void> {
  return Promise.race([work, sleep(milliseconds, undefined, { ref: false })]).then(() => undefined);
}
