import { crc32 } from "node:zlib";

/** How often each prompt has come in one session, by its digest. */
export type PromptCounts = Record<string, number>;

/** The first 200 characters that are not white space. The rest may be megabytes, and is not read. */
const COMPARED = /^(?:\s*\S){0,200}/;

/**
 * The id of both the task and the routed request that a prompt begins. A hook and a transcript reader reach the same
 * id, so a turn that both saw is stored once. Call it once for each prompt, in order: it updates `counts`.
 * A hook that missed part of a session still gives only ids that the reader gives too.
 *
 * @param session The host's own id of the conversation.
 * @param prompt As the user typed it, such as `/pdf merge these`, without what the host or a hook added.
 */
export function nextTurnId(host: string, session: string, prompt: string, counts: PromptCounts): string {
  // Hosts differ from their own transcripts in white space, and in what they append to a long prompt.
  const compared = COMPARED.exec(prompt)![0].replace(/\s+/g, "");
  // A checksum loads faster than a hash, and two prompts that share one are still told apart by the count.
  const digest = crc32(compared).toString(16).padStart(8, "0");
  counts[digest] = (counts[digest] ?? 0) + 1;
  return `${host}:${session}:${digest}:${counts[digest]}`;
}

/** Frees the id of a prompt that the host dropped, and so may have left out of its transcript. */
export function withdrawTurnId(id: string, counts: PromptCounts): void {
  const digest = id.split(":").at(-2) ?? "";
  if (counts[digest]) counts[digest]--;
}
