import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Workspace } from "../../../workspace/workspace.js";
import { type Answer, answerHook, eventOf } from "../answer.js";
import { logFailure } from "../log-failure.js";
import type { Envelope } from "./ask.js";
import type { Opened, Workspaces } from "./workspaces.js";

/** About what answering by keywords would cost the caller. */
const HEATING_WAIT_MS = 50;
const REPLY_TRAVEL_MS = 50;
/** Storing waits for the pause after a turn, when no hook is waiting. */
const STORE_AFTER_MS = 500;

/** Resolves to the answer, or to an empty text if the caller had better do the work itself. */
export function questionAnswerer(workspaces: Workspaces): (envelope: Envelope) => Promise<string> {
  const turns = new Map<string | undefined, Promise<unknown>>();

  /** A session's events take turns, as each reads what the one before it kept. */
  function inTurn(session: string | undefined, work: () => Promise<string>): Promise<string> {
    const result = (turns.get(session) ?? Promise.resolve()).then(work);
    const forget = (): void => void (turns.get(session) === done && turns.delete(session));
    const done = result.then(forget, forget);
    turns.set(session, done);
    return result;
  }

  return async (envelope) => {
    if ("route" in envelope) {
      const { place, request, options } = envelope.route;
      const opened = workspaces.find(place);
      return opened?.hot ? JSON.stringify(await opened.workspace.router.route(request, options)) : "";
    }
    const { event, place } = eventOf(envelope.hook);
    const opened = workspaces.at(place);
    if (!opened) return "";
    if ((event.kind === "prompt" || event.kind === "start") && !(await isHot(opened))) return "";
    if (event.kind === "stop" || event.kind === "end") setTimeout(storeRecords, STORE_AFTER_MS, opened.workspace);
    return inTurn(event.session, async () => keptInTime(await answerHook(opened.workspace, event), envelope.deadline));
  };
}

async function isHot(opened: Opened): Promise<boolean> {
  if (!opened.hot) await Promise.race([opened.heated, sleep(HEATING_WAIT_MS)]);
  return opened.hot;
}

function keptInTime({ json, keep }: Answer, deadline: number): string {
  if (Date.now() + REPLY_TRAVEL_MS > deadline) {
    throw new Error("It answered too late (the warmWaitMs setting), so the hook went by keywords.");
  }
  keep();
  return json;
}

/** Moves the journal into the database, where routing and evolution learn from it. */
export function storeRecords(workspace: Workspace): void {
  if (hasJournal(workspace.home))
    workspace.store().catch((error: unknown) => logFailure(workspace.home, "warm", error));
}

/** A home that was removed meanwhile must not be made again. */
const hasJournal = (home: string): boolean => existsSync(join(home, "journal"));
