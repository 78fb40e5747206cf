import { readSync, writeSync } from "node:fs";
import { codeOf } from "../../base/errors.js";
import { pause } from "../../base/processes.js";

// Node's stream objects take longer to set up than the warm process takes to answer.

const CHUNK_BYTES = 65_536;
const MOST_BYTES = 67_108_864;

/** A host may hand over a pipe that does not block. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) === "EOF") return 0;
      if (codeOf(error) !== "EAGAIN") throw error;
      pause(1);
    }
  }
}

export function readInput(): string {
  const chunks: Buffer[] = [];
  let total = 0;
  for (;;) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const length = whenReady(() => readSync(0, chunk));
    if (length === 0) break;
    total += length;
    // Reading on spares the host a broken pipe.
    if (total <= MOST_BYTES) chunks.push(chunk.subarray(0, length));
  }
  if (total > MOST_BYTES) throw new Error("The host sent more than 64 MiB, which was ignored.");
  return Buffer.concat(chunks).toString();
}

export function writeOutput(text: string): void {
  const bytes = Buffer.from(`${text}\n`);
  for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(1, bytes, done)) || bytes.length;
}
