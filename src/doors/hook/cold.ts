import { open } from "../../operations/open.js";
import { isJournalLong } from "../../records/journal.js";
import { answerHook, eventOf } from "./answer.js";
import { logFailure, logNotice } from "./log-failure.js";
import type { HookCall } from "./place.js";
import { startWarmProcess } from "./warm/start.js";

export { logFailure };

/** Answers in this process, by keywords: loading an embedding model would hold up the prompt. */
export async function answerCold(
  dist: string,
  call: HookCall,
  warmIsRunning: boolean,
  reply: (json: string) => void,
): Promise<void> {
  const { event, place } = eventOf(call);
  const workspace = open({
    ...place,
    variables: process.env,
    oneShot: true,
    settings: { embedder: "none" },
    onNotice: (message) => logNotice(call.home, call.host, message),
  });
  const { json, keep } = await answerHook(workspace, event);
  reply(json);
  keep();
  if (!event.kind) return;
  const { warmProcess } = workspace.settings;
  if (warmProcess) startWarmProcess(dist, place, warmIsRunning);
  // Without a warm process nothing else would learn from the turn, and one may never come up.
  if (event.kind === "stop" && (!warmProcess || isJournalLong(call.home))) await workspace.store();
  await workspace.close();
}
