import { statSync } from "node:fs";
import { readBytesAt } from "../base/files.js";

// What hosts tell no hook, but write into their transcripts. Quoted in a tool's output, these would be escaped.

/** Gemini CLI puts this reply after the summary of each compression. */
export const GEMINI_AFTER_SUMMARY = "Got it. Thanks for the additional context!";
export const GEMINI_COMPRESSED = `"text":"${GEMINI_AFTER_SUMMARY}"`;
export const CLAUDE_ANSWERED = '"type":"assistant"';

const MOST_BYTES = 16_777_216;

/** Undefined if there is no transcript yet. */
export function transcriptSize(transcript: string | undefined): number | undefined {
  const stats = transcript ? statSync(transcript, { throwIfNoEntry: false }) : undefined;
  return stats?.isFile() ? stats.size : undefined;
}

/** Whether `sign` ends between two sizes that the transcript has had. */
export function transcriptShows(transcript: string, sign: string, from: number, to: number): boolean {
  if (to <= from) return false;
  const start = Math.max(0, from - sign.length + 1, to - MOST_BYTES);
  return readBytesAt(transcript, start, to - start).includes(sign);
}
