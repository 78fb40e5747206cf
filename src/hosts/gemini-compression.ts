import { closeSync, openSync, readSync, statSync } from "node:fs";

/** Gemini CLI puts this reply after each summary. Quoted in a tool's output, its quotes would be escaped. */
const AFTER_SUMMARY = '"text":"Got it. Thanks for the additional context!"';
const MOST_BYTES = 16_777_216;

/**
 * Gemini CLI sends no event after a compression, so its transcript has to tell. Undefined if there is none.
 * `offset` is the one that the last look gave.
 */
export function compressionSince(
  transcript: string | undefined,
  offset: number | undefined,
): { compressed: boolean; offset: number } | undefined {
  const stats = transcript ? statSync(transcript, { throwIfNoEntry: false }) : undefined;
  if (!transcript || !stats?.isFile()) return undefined;
  const { size } = stats;
  if (offset === undefined || offset >= size) return { compressed: false, offset: size };
  const start = Math.max(0, offset - AFTER_SUMMARY.length + 1, size - MOST_BYTES);
  const bytes = Buffer.alloc(size - start);
  const file = openSync(transcript, "r");
  try {
    readSync(file, bytes, 0, bytes.length, start);
  } finally {
    closeSync(file);
  }
  return { compressed: bytes.includes(AFTER_SUMMARY), offset: size };
}
