import { readHookEvent } from "../../hosts/hook-events.js";
import { logHookProblem } from "../../hosts/hook-log.js";
import { open } from "../../operations/open.js";
import { isJournalLong } from "../../records/journal.js";
import { answerHook, callerOf } from "./answer.js";
import type { HookCall } from "./warm/ask.js";
import { startWarmProcess } from "./warm/start.js";

export { logHookProblem };

/** Answers in this process, by keywords: loading an embedding model would hold up the prompt. */
export async function answerCold(
  dist: string,
  { caller, host, input }: HookCall,
  warmIsRunning: boolean,
  reply: (json: string) => void,
): Promise<void> {
  const event = readHookEvent(host, input);
  const workspace = open({
    ...callerOf(event, caller),
    oneShot: true,
    settings: { embedder: "none" },
    onNotice: (message) => logHookProblem(caller.home, host, message, { notice: true }),
  });
  const { json, keep } = await answerHook(workspace, event);
  reply(json);
  keep();
  if (!event.kind) return;
  const { warmProcess } = workspace.settings;
  if (warmProcess) startWarmProcess(dist, callerOf(event, caller), warmIsRunning);
  // Without a warm process nothing else would learn from the turn, and one may never come up.
  if (event.kind === "stop" && (!warmProcess || isJournalLong(caller.home))) await workspace.store();
  await workspace.close();
}
