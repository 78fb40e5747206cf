import { resolve } from "node:path";
import { RepertoireError } from "../../base/errors.js";
import { type HookEvent, type HookReply, readHookEvent, writeHookReply } from "../../hosts/hook-events.js";
import { CHECK_SESSION, hookHosts, hookProtocols, isHookHost } from "../../hosts/hook-protocols.js";
import { takeProposalNotice } from "../../records/announcements.js";
import type { Workspace } from "../../workspace/workspace.js";
import { logFailure } from "./log-failure.js";
import type { HookCall, Place } from "./place.js";
import { lookForCompaction, noteCompaction, restoreContext } from "./session/compaction.js";
import { denialFor } from "./session/gate.js";
import { type Moment, residentsOf, sendSkills } from "./session/send-skills.js";
import { forgetOldSessions, Session } from "./session/session.js";
import { noteToolCall } from "./session/tool-calls.js";
import { beginTurn, endTurn, recordTurn, sendWaiting } from "./session/turn.js";

export interface Answer {
  /** The reply, in the host's protocol. */
  readonly json: string;
  /** Writes down what was sent and seen. Call it only if the host gets the reply. It never throws. */
  keep(): void;
}

const ON_SEARCHING =
  "The user keeps a library of skills. The find_skills tool of the repertoire MCP server returns those that fit a request.";

/** The event, and the place that it is about: a host may run its hooks in another folder than the user's. */
export function eventOf({ host, input, home, skills, cwd, variables }: HookCall): { event: HookEvent; place: Place } {
  if (!isHookHost(host)) {
    throw new RepertoireError("invalid", `\`hook\` needs one of ${hookHosts.join(", ")}, not "${host}".`);
  }
  const event = readHookEvent(host, input);
  return { event, place: { home, skills, variables, cwd: resolve(cwd, event.cwd ?? ".") } };
}

export async function answerHook(workspace: Workspace, event: HookEvent): Promise<Answer> {
  if (!event.kind) return { json: "{}", keep: () => undefined };
  const session = new Session(workspace.home, event);
  const reply = await replyTo({ workspace, event, session });
  return {
    json: writeHookReply(event, reply),
    keep() {
      try {
        if (event.session !== CHECK_SESSION) session.keep();
      } catch (error) {
        logFailure(workspace.home, event.host, error);
      }
    },
  };
}

async function replyTo(moment: Moment): Promise<HookReply> {
  const { event, session } = moment;
  switch (event.kind) {
    case "start":
      return startSession(moment);
    case "prompt":
      // The host's own notices, such as of a finished background task, are no request.
      if (event.cause === "system" || !event.prompt.trim()) return {};
      lookForCompaction(moment);
      return { context: await beginTurn(moment) };
    case "before-tool":
      return { denial: await denialFor(moment) };
    case "after-tool":
    case "tool-failed":
      lookForCompaction(moment);
      await noteToolCall(moment);
      return { context: await catchUp(moment) };
    case "compacting":
      // Gemini CLI also sends this when it only considers compressing.
      if (!lookForCompaction(moment) || event.cause === "manual") noteCompaction(session.state);
      return {};
    case "stop":
      recordTurn(moment);
      return {};
    default:
      endTurn(moment);
      return {};
  }
}

async function startSession(moment: Moment): Promise<HookReply> {
  const { workspace, event, session } = moment;
  const { state } = session;
  if (event.cause === "compact") {
    noteCompaction(state);
    return { context: await restoreContext(moment) };
  }
  endTurn(moment);
  if (event.cause !== "resume")
    Object.assign(state, { sent: {}, pointed: {}, recent: [], active: [], compacted: undefined });
  const { hookSessionDays, retentionDays } = workspace.settings;
  session.later(() => forgetOldSessions(workspace.home, Math.min(hookSessionDays, retentionDays || hookSessionDays)));
  const onCursor = event.host === "cursor";
  const closing = onCursor ? ON_SEARCHING : "";
  const context = await sendSkills(moment, { skills: [], residents: await residentsOf(workspace) }, closing);
  // Cursor can show the user nothing here, so the notice waits for another host.
  return { context, message: onCursor ? undefined : takeProposalNotice(workspace.home) };
}

/** Some hosts take context only with a tool's result: after a prompt in Cursor, and after compaction in Gemini CLI too. */
async function catchUp(moment: Moment): Promise<string> {
  const { event, session } = moment;
  const { turn, compacted } = session.state;
  if (event.agent || !hookProtocols[event.host].addsContextOn.includes(event.kind!)) return "";
  if (turn?.waiting) return sendWaiting(moment, turn);
  return compacted ? restoreContext(moment) : "";
}
