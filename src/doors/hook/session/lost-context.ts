import { statSync } from "node:fs";
import { readBytesAt } from "../../../base/files.js";
import { withdrawTurnId } from "../../../records/turn-ids.js";
import { type HookContext, noText, type SessionState } from "./session.js";

// A host can drop what we sent and tell no hook, so these look for signs in its transcript.
// A tool's output cannot fake one, as the quotes in it would be escaped.

const MOST_BYTES = 16_777_216;

export function noteCompaction(state: SessionState): void {
  Object.assign(state, noText(), { sent: { ...state.lasting }, compacted: true, isMeasured: undefined });
}

/** False if the host leaves no sign of a compaction, or there is no transcript to look at. */
export function lookForCompaction({ event: { host, transcript }, session: { state } }: HookContext): boolean {
  const sign = host.hooks.compactionSign;
  const size = sign ? transcriptSize(transcript) : undefined;
  if (!sign || size === undefined) return false;
  if (transcriptShows(transcript, sign, state.transcriptOffset ?? size, size)) noteCompaction(state);
  state.transcriptOffset = size;
  return true;
}

/** Forgets the open turn and the skills sent with it, if its prompt was blocked or taken back before any answer. */
export function forgetWithdrawnTurn({ event, session: { state } }: HookContext): void {
  const sign = event.host.hooks.answerSign;
  if (!sign || !state.turn?.open || !state.turn.heldBefore) return;
  const { heldBefore, offset = 0 } = state.turn;
  const size = transcriptSize(event.transcript) ?? 0;
  // A transcript that has not grown may only be lagging, unless the program has ended since.
  const isLagging = size <= offset && (event.kind === "prompt" || size === 0);
  if (isLagging || transcriptShows(event.transcript, sign, offset, size)) return;
  Object.assign(state, heldBefore, { recentOffers: state.recentOffers.slice(0, -1) });
  withdrawTurnId(state.turn.id, state.prompts);
  state.turn = undefined;
}

/** Undefined if there is no transcript yet. */
export function transcriptSize(transcript: string): number | undefined {
  const stats = statSync(transcript, { throwIfNoEntry: false });
  return stats?.isFile() ? stats.size : undefined;
}

/** Whether `sign` ends between two sizes that the transcript has had. */
function transcriptShows(transcript: string, sign: string, from: number, to: number): boolean {
  const start = Math.max(0, from - sign.length + 1, to - MOST_BYTES);
  return to > from && readBytesAt(transcript, start, to - start).includes(sign);
}
