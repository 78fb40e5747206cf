import type { TurnEvent } from "../../../hosts/turn-events.js";
import { writeJournal } from "../../../records/journal.js";
import { prepareRequest, prepareTask } from "../../../records/prepare.js";
import type { NewRequest, RoutedRequest, SkillUse } from "../../../records/task.js";
import { TurnCollector } from "../../../records/turns.js";
import { callsInTranscript, withFailures } from "./hidden-failures.js";
import { forgetWithdrawnTurn } from "./lost-context.js";
import type { CurrentTurn, HookContext, Session } from "./session.js";

/** Records the turn so far. Its outcome stays unknown: that an agent stopped says nothing of how it did. */
export async function recordTurn(hook: HookContext): Promise<void> {
  const { workspace, event, session } = hook;
  const { turn } = session.state;
  if (!turn) return;
  if (turn.unsent) logRequest(hook, { ...turn.unsent.request, loaded: turn.skills.map(({ skill }) => skill) });
  turn.unsent = undefined;
  turn.open = false;
  const { host } = event;
  const collector = new TurnCollector({ host: host.name, session: event.session ?? "", at: turn.at });
  const told = host.hooks.hidesFailures && turn.prompt ? await callsInTranscript(hook, turn) : [];
  for (const turnEvent of eventsOf(turn, session, told, event.kind === "stop")) collector.add(turnEvent);
  collector.end();
  const { task, loaded } = collector.take()[0]!;
  const requests = loaded.length > 0 ? [additionTo(hook, turn, { loaded })] : [];
  const tasks = turn.prompt.trim() ? [prepareTask(task)] : [];
  if (requests.length + tasks.length > 0) session.later(() => writeJournal(workspace.home, { requests, tasks }));
}

function eventsOf(turn: CurrentTurn, session: Session, told: readonly TurnEvent[], isAnswered: boolean): TurnEvent[] {
  const versions = new Map(Object.entries(session.state.versions));
  const using = (use: SkillUse): TurnEvent => ({ kind: "skill", ...use, version: versions.get(use.skill) });
  const calls = session
    .calls()
    .flatMap(({ id, action, skills, used = [] }): TurnEvent[] => [
      { kind: "call", id, ...action, skills },
      ...used.map((skill) => using({ skill })),
    ]);
  const offers = (turn.offers ?? []).map(
    ({ skill, open }): TurnEvent => ({ kind: "offer", skill, open: open || !isAnswered }),
  );
  return [
    { kind: "folder", path: turn.cwd ?? "" },
    { kind: "prompt", id: turn.id, text: turn.prompt, at: turn.at },
    ...turn.skills.map(using),
    ...offers,
    ...withFailures(calls, told),
    { kind: "reply" },
  ];
}

/** Hosts send no stop event for a turn that the user interrupts. */
export async function endTurn(hook: HookContext): Promise<void> {
  const { session } = hook;
  forgetWithdrawnTurn(hook);
  if (session.state.turn?.open) await recordTurn(hook);
  session.state.turn = undefined;
  session.clearCalls();
}

/** What was sent between prompts, as at a session's start, counts towards the next. */
export function logRequest({ workspace, session }: HookContext, request: NewRequest): void {
  const tokens = session.state.unloggedTokens;
  session.state.unloggedTokens = 0;
  session.later(() => writeJournal(workspace.home, { requests: [prepareRequest({ ...request, tokens })] }));
}

/** A host shows its list of skills only after the prompt's hook has run. */
export function logSaving(hook: HookContext, tokens: number): void {
  const { workspace, session } = hook;
  const { turn } = session.state;
  if (!turn) return;
  turn.spared = (turn.spared ?? 0) + tokens;
  const requests = [additionTo(hook, turn, { sparedTokens: turn.spared })];
  session.later(() => writeJournal(workspace.home, { requests }));
}

/** The turn's request is logged already, so storing this only adds to it. */
function additionTo({ event }: HookContext, { id, at, prompt }: CurrentTurn, more: Partial<NewRequest>): RoutedRequest {
  return prepareRequest({ id, at, request: prompt, loaded: [], candidates: [], source: event.host.name, ...more });
}
