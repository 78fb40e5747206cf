import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { shortened } from "../base/text.js";
import { isShellCall } from "./outline.js";
import type { Action } from "./task.js";

/** Of compressed bytes. A task with fewer than ten calls has the room of ten. */
const BYTES_PER_CALL = 250;
const FEWEST_CALLS = 10;
/** The characters to which the output of a call that succeeded is cut, until the actions fit. */
const LIMITS = [2_000, 1_000, 500, 300, 200, 120];
/** Tool output seldom shrinks by more, so longer text is not worth a try. */
const BEST_RATIO = 8;
const OPTIONS = { params: { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_LGWIN]: 16 } };

/** Compresses actions, with as much of their text as there is room for. Packing them again cuts nothing more. */
export function packActions(actions: readonly Action[]): Uint8Array {
  const room = BYTES_PER_CALL * Math.max(actions.length, FEWEST_CALLS);
  const jsonWithin = (limit: number): string => JSON.stringify(actions.map((action) => cutTo(action, limit)));
  for (const limit of LIMITS.slice(0, -1)) {
    const json = jsonWithin(limit);
    const packed = json.length <= room * BEST_RATIO && brotliCompressSync(json, OPTIONS);
    if (packed && packed.length <= room) return packed;
  }
  return brotliCompressSync(jsonWithin(LIMITS.at(-1)!), OPTIONS);
}

export const unpackActions = (packed: Uint8Array): Action[] => JSON.parse(unpackText(packed));

/** The actions as JSON. */
export const unpackText = (packed: Uint8Array): string => brotliDecompressSync(packed).toString();

/** Lessons are drawn from commands and errors, so a command stays whole, and an error keeps most. */
function cutTo(action: Action, limit: number): Action {
  const { input, result, failed } = action;
  return {
    ...action,
    input: input && (isShellCall(action) ? input : shortened(input, Math.max(2 * limit, 300))),
    result: result && shortened(result, failed ? Math.max(4 * limit, 1_000) : limit),
  };
}
