import { resolve } from "node:path";
import { lazy } from "../../base/lazy.js";
import { CHECK_SESSION, type HookEvent, type HookReply, writeHookReply } from "../../hosts/hook-events.js";
import { logHookProblem } from "../../hosts/hook-log.js";
import { inSession, type Workspace } from "../../workspace/workspace.js";
import { noticesAtStart } from "./session/for-user.js";
import { denialFor } from "./session/gate.js";
import { inPlaceOfListing, replaceListing } from "./session/listing.js";
import { lookForCompaction, noteCompaction } from "./session/lost-context.js";
import { routePrompt, sendForPrompt } from "./session/prompt.js";
import { searchLibrary } from "./session/search.js";
import { residentsOf, restoreContext, sendSkills } from "./session/send-skills.js";
import { emptyContext, forgetOldSessions, type HookContext, Session } from "./session/session.js";
import { noteToolCall } from "./session/tool-calls.js";
import { endTurn, recordTurn } from "./session/turn.js";
import type { Caller } from "./warm/ask.js";

export interface Answer {
  /** The reply, in the host's protocol. */
  readonly json: string;
  /** Writes down what was sent and seen. Call it only if the host gets the reply. It never throws. */
  keep(): void;
}

const ON_SEARCHING =
  "The user keeps a library of skills. The find_skills tool of the repertoire MCP server returns those that fit a request.";

/** A host may run its hooks in another folder than the user's, which the event then names. */
export const callerOf = (event: HookEvent, hook: Caller): Caller => ({ ...hook, cwd: resolve(hook.cwd, event.cwd) });

export async function answerHook(workspace: Workspace, event: HookEvent): Promise<Answer> {
  if (!event.kind) return { json: "{}", keep: () => undefined };
  const session = new Session(workspace.home, event);
  const standingOffers = lazy(() => workspace.router.standingOffers());
  const reply = await replyTo({ workspace: inSession(workspace, event.session), event, session, standingOffers });
  return {
    json: writeHookReply(event, reply),
    keep() {
      try {
        if (event.session !== CHECK_SESSION) session.keep();
      } catch (error) {
        logHookProblem(workspace.home, event.host.name, error);
      }
    },
  };
}

async function replyTo(hook: HookContext): Promise<HookReply> {
  const { event, session } = hook;
  switch (event.kind) {
    case "start":
      return startSession(hook);
    case "subagent":
      return { context: await inPlaceOfListing(hook) };
    case "listing":
      return replaceListing(hook);
    case "search":
      return searchLibrary(hook);
    case "prompt":
      // The host's own notices, such as of a finished background task, are no request.
      if (event.cause === "system" || !event.prompt) return {};
      lookForCompaction(hook);
      await endTurn(hook);
      return routePrompt(hook);
    case "before-tool":
      return { denial: await denialFor(hook) };
    case "after-tool":
    case "tool-failed":
      lookForCompaction(hook);
      await noteToolCall(hook);
      return catchUp(hook);
    case "compacting":
      // A host may also send this when it only considers compressing.
      if (!lookForCompaction(hook) || event.cause === "manual") noteCompaction(session.state);
      return {};
    case "stop":
      await recordTurn(hook);
      return {};
    default:
      await endTurn(hook);
      return {};
  }
}

async function startSession(hook: HookContext): Promise<HookReply> {
  const { workspace, event, session } = hook;
  const { state } = session;
  if (event.cause === "compact") {
    noteCompaction(state);
    return restoreContext(hook, await inPlaceOfListing(hook));
  }
  await endTurn(hook);
  if (event.cause !== "resume") Object.assign(state, emptyContext());
  const { hookSessionDays, retentionDays } = workspace.settings;
  session.later(() => forgetOldSessions(workspace.home, Math.min(hookSessionDays, retentionDays || hookSessionDays)));
  const { addsContextOn, host } = event;
  // A resumed context still holds what it started with.
  const listing = state.hasStandingOffers ? "" : await inPlaceOfListing(hook);
  const closing = addsContextOn.includes("prompt") ? listing : ON_SEARCHING;
  const sent: HookReply = addsContextOn.includes("start")
    ? await sendSkills(hook, { skills: [], residents: await residentsOf(hook), isStart: true, closing })
    : {};
  const messages = [sent.message, ...(host.hooks.silent ? [] : await noticesAtStart(workspace))];
  return { context: sent.context, message: messages.filter(Boolean).join("\n") || undefined };
}

/** Sends with a tool's result what the host could not take with the prompt, or right after a compaction. */
async function catchUp(hook: HookContext): Promise<HookReply> {
  const { event, session } = hook;
  const { turn, compacted } = session.state;
  if (event.agent || !event.addsContextOn.includes(event.kind!)) return {};
  if (turn?.unsent) return sendForPrompt(hook, turn);
  return compacted ? restoreContext(hook) : {};
}
