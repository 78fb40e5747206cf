import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { failed } from "../../../base/errors.js";
import { type HookEvent, readHookEvent } from "../../../hosts/hook-events.js";
import { logHookProblem } from "../../../hosts/hook-log.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { type Answer, answerHook, callerOf } from "../answer.js";
import type { Envelope } from "./ask.js";
import { messages } from "./messages.js";
import type { Opened, Workspaces } from "./workspaces.js";

/** About what answering by keywords would cost the caller. */
const HEATING_WAIT_MS = 50;
const REPLY_TRAVEL_MS = 50;
/** Storing waits for the pause after a turn, when no hook is waiting. */
const STORE_AFTER_MS = 500;

const ROUTED: readonly HookEvent["kind"][] = ["start", "prompt", "listing", "search"];

/** Resolves to the answer, or to an empty text if the caller had better do the work itself. */
export function questionAnswerer(workspaces: Workspaces): (envelope: Envelope) => Promise<string> {
  const queues = new Map<string | undefined, Promise<unknown>>();

  /** A session's events are answered one after another, as each reads what the one before it kept. */
  function inOrder(session: string | undefined, work: () => Promise<string>): Promise<string> {
    const result = (queues.get(session) ?? Promise.resolve()).then(work);
    const forget = (): void => void (queues.get(session) === done && queues.delete(session));
    const done = result.then(forget, forget);
    queues.set(session, done);
    return result;
  }

  return async (envelope) => {
    if ("request" in envelope) {
      const { caller, request, options } = envelope;
      const opened = workspaces.find(caller);
      return opened?.hot ? JSON.stringify(await opened.workspace.router.route(request, options)) : "";
    }
    const event = readHookEvent(envelope.host, envelope.input);
    const opened = workspaces.at(callerOf(event, envelope.caller));
    if (!opened) return "";
    if (ROUTED.includes(event.kind) && !(await isHot(opened))) return "";
    if (event.kind === "stop" || event.kind === "end") setTimeout(storeRecords, STORE_AFTER_MS, opened.workspace);
    return inOrder(event.session, async () => keptInTime(await answerHook(opened.workspace, event), envelope.deadline));
  };
}

async function isHot(opened: Opened): Promise<boolean> {
  if (!opened.hot) await Promise.race([opened.heated, sleep(HEATING_WAIT_MS)]);
  return opened.hot;
}

function keptInTime({ json, keep }: Answer, deadline: number): string {
  if (Date.now() + REPLY_TRAVEL_MS > deadline) {
    throw failed(messages.late());
  }
  keep();
  return json;
}

/** Moves the journal into the database, where routing and evolution learn from it. */
export function storeRecords(workspace: Workspace): void {
  // A home that was removed meanwhile must not be made again.
  if (!existsSync(join(workspace.home, "journal"))) return;
  workspace.store().catch((error: unknown) => logHookProblem(workspace.home, "warm", error));
}
