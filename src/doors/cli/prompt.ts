import { createInterface } from "node:readline/promises";

/** Asks on stderr. The terminal keeps its own line editing, so Ctrl-C stays a signal. The end of input is no answer. */
export async function prompt(question: string, signal?: AbortSignal): Promise<string> {
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  process.stderr.write(question);
  try {
    for await (const line of lines) return line.normalize("NFKC").trim();
    return "";
  } finally {
    lines.close();
  }
}

export const isYes = (answer: string): boolean => /^(?:y|yes|是|好)$/i.test(answer);
