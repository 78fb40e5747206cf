import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { newId } from "../../../base/hash.js";
import { estimateTokens } from "../../../base/tokens.js";
import type { TurnEvent } from "../../../hosts/turn-events.js";
import type { SkillProfile, Snapshot } from "../../../library/catalog.js";
import { looksLikeCorrection } from "../../../records/correction.js";
import { writeJournal } from "../../../records/journal.js";
import { prepareRequest, prepareTask } from "../../../records/prepare.js";
import type { NewRequest, SkillUse } from "../../../records/task.js";
import { nextTurnId } from "../../../records/turn-ids.js";
import { TurnCollector } from "../../../records/turns.js";
import { skillKey } from "../../../skill/skill.js";
import { excerpt } from "./excerpt.js";
import { forgetWithdrawnTurn, transcriptSize } from "./lost-context.js";
import { progressOfRuns } from "./runs.js";
import { sendSkills } from "./send-skills.js";
import type { CurrentTurn, HookContext, Session } from "./session.js";

const RECENT_KEPT = 3;
const RECENT_CHARACTERS = 500;
const PROMPT_CHARACTERS = 20_000;
const MOST_INVOKED = 20;
const CANDIDATES_KEPT = 3;

/** Routes a prompt, and gives the context to add to it. */
export async function beginTurn(hook: HookContext): Promise<string> {
  const { workspace, event, session } = hook;
  const { state } = session;
  const { settings } = workspace;
  endTurn(hook);
  const had = new Set([...Object.keys(state.sent), ...Object.keys(state.pointed)]);
  const routing = await workspace.router.route(event.prompt.slice(0, settings.maxRequestCharacters), {
    recent: state.recent,
    active: state.active,
    quick: settings.hookQuickRouting,
  });
  const snapshot = await workspace.catalog.current();
  const invoked = invokedSkills(hook, snapshot);
  for (const { key, contentHash } of invoked) state.sent[key] = contentHash;

  const names = (skills: readonly { name: string }[]): string[] => skills.map(({ name }) => name);
  // A runner-up that was pointed to does not fill the room that a later prompt, such as "go on", leaves free.
  const isPassedOver = (key: string): boolean => Object.hasOwn(state.pointed, key) && !Object.hasOwn(state.sent, key);
  const offered = routing.skills.filter(({ name }, rank) => rank === 0 || !isPassedOver(skillKey(name)));
  const skills = [...new Set(names([...invoked, ...offered]))];
  const prompt = settings.logRequests ? excerpt(event.prompt, PROMPT_CHARACTERS) : "";
  const id = event.session ? nextTurnId(event.host.name, event.session, event.prompt, state.prompts) : newId();
  const request: NewRequest = {
    id,
    at: Date.now(),
    request: prompt,
    loaded: [...skills, ...names(routing.dependencies)],
    candidates: names(routing.candidates.slice(0, CANDIDATES_KEPT)),
    listingTokens: snapshot.tokens.descriptions,
    source: event.host.name,
    session: event.session,
  };
  // A correction is about the skills in use, whatever it is routed to.
  const kept = state.active.length > 0 && looksLikeCorrection(event.prompt) ? state.active : [];
  state.active = [...new Set([...skills, ...kept])].slice(0, Math.max(skills.length, settings.k));
  state.recent = [...state.recent, prompt.slice(0, RECENT_CHARACTERS)].slice(-RECENT_KEPT);
  state.turn = {
    id,
    at: Date.now(),
    prompt,
    skills: invoked.map(({ key }) => ({ skill: key })),
    open: true,
    waiting: { request, skills, residents: names(routing.residents) },
  };
  if (!event.host.hooks.addsContextOn.includes("prompt")) return "";
  const text = await sendWaiting(hook, state.turn);
  const keys = [...Object.keys(state.sent), ...Object.keys(state.pointed)].filter((key) => !had.has(key));
  if (event.host.hooks.answerSign) state.turn.brought = { keys, offset: transcriptSize(event.transcript) ?? 0 };
  return text;
}

/** The skills that the host itself loads for the prompt, such as for `/pdf`. */
function invokedSkills({ event }: HookContext, snapshot: Snapshot): SkillProfile[] {
  const { invocation } = event.host.hooks;
  const typed = invocation ? [...event.prompt.matchAll(invocation)].slice(0, MOST_INVOKED) : [];
  const ownRoots = snapshot.roots.filter(({ hosts }) => hosts.includes(event.host.name));
  // Installers keep a skill in one host's folder, and link it into the others'.
  const hostHas = ({ root, path }: SkillProfile): boolean =>
    root.hosts.includes(event.host.name) || ownRoots.some((own) => existsSync(join(own.path, basename(path))));
  return typed.flatMap(([, name]) => snapshot.find(name!) ?? []).filter(hostHas);
}

/** Sends what the turn's prompt was routed to. */
export async function sendWaiting(hook: HookContext, turn: CurrentTurn): Promise<string> {
  const { state } = hook.session;
  const { request, skills, residents } = turn.waiting!;
  const runs = state.compacted ? await progressOfRuns(hook) : { text: "", skills: [] };
  const text = await sendSkills(hook, { skills: [...skills, ...runs.skills], residents }, runs.text);
  const snapshot = await hook.workspace.catalog.current();
  const held = skills.flatMap((name) => snapshot.find(name) ?? []).filter(({ key }) => Object.hasOwn(state.sent, key));
  // Sending the best skill whole is what activating it does. A runner-up counts once a tool call shows it in use.
  const given = held.map(({ key, name }) => (name === skills[0] ? { skill: key } : { skill: key, inferred: true }));
  turn.skills = [...given, ...turn.skills];
  turn.waiting = undefined;
  state.compacted = undefined;
  logRequest(hook, { ...request, tokens: estimateTokens(text) });
  return text;
}

/** Records the turn so far. Its outcome stays unknown: that an agent stopped says nothing of how it did. */
export function recordTurn(hook: HookContext): void {
  const { workspace, event, session } = hook;
  const { turn } = session.state;
  if (!turn) return;
  if (turn.waiting)
    logRequest(hook, { ...turn.waiting.request, loaded: turn.skills.map(({ skill }) => skill), tokens: 0 });
  turn.waiting = undefined;
  turn.open = false;
  if (!turn.prompt.trim()) return;
  const collector = new TurnCollector({ host: event.host.name, session: event.session ?? "", at: turn.at });
  for (const turnEvent of eventsOf(turn, session)) collector.add(turnEvent);
  collector.end();
  session.later(() => writeJournal(workspace.home, { tasks: collector.take().map(({ task }) => prepareTask(task)) }));
}

/** The skills that calls used were looked up in the library as they came, and so are events of their own. */
function eventsOf(turn: CurrentTurn, session: Session): TurnEvent[] {
  const versions = new Map(Object.entries(session.state.versions));
  const using = (use: SkillUse): TurnEvent => ({ kind: "skill", ...use, version: versions.get(use.skill) });
  const calls = session
    .calls()
    .flatMap(({ action, used }): TurnEvent[] => [
      { kind: "call", ...action },
      ...used.map((skill) => using({ skill })),
    ]);
  return [{ kind: "prompt", id: turn.id, text: turn.prompt }, ...turn.skills.map(using), ...calls, { kind: "reply" }];
}

/** Hosts send no stop event for a turn that the user interrupts. */
export function endTurn(hook: HookContext): void {
  const { session } = hook;
  forgetWithdrawnTurn(hook);
  if (session.state.turn?.open) recordTurn(hook);
  session.state.turn = undefined;
  session.clearCalls();
}

function logRequest({ workspace, session }: HookContext, request: NewRequest): void {
  session.later(() => writeJournal(workspace.home, { requests: [prepareRequest(request)] }));
}
