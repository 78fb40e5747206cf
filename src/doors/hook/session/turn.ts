import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { newId } from "../../../base/hash.js";
import { estimateTokens } from "../../../base/tokens.js";
import { looksLikeCorrection } from "../../../hosts/correction.js";
import { hookProtocols } from "../../../hosts/hook-protocols.js";
import { CLAUDE_ANSWERED, transcriptShows, transcriptSize } from "../../../hosts/transcript-signs.js";
import { nextTurnId, withdrawTurnId } from "../../../hosts/turn-ids.js";
import type { SkillProfile, Snapshot } from "../../../library/catalog.js";
import { writeJournal } from "../../../records/journal.js";
import { prepareRequest, prepareTask } from "../../../records/prepare.js";
import type { NewRequest, SkillUse } from "../../../records/task.js";
import { skillKey } from "../../../skill/skill.js";
import { progressOfRuns } from "./compaction.js";
import { excerpt } from "./excerpt.js";
import { type Moment, sendSkills } from "./send-skills.js";
import type { Turn } from "./session.js";

const RECENT_KEPT = 3;
const RECENT_CHARACTERS = 500;
const PROMPT_CHARACTERS = 20_000;
const MOST_INVOKED = 20;
const CANDIDATES_KEPT = 3;

/** Routes a prompt, and gives the context to add to it. */
export async function beginTurn(moment: Moment): Promise<string> {
  const { workspace, event, session } = moment;
  const { state } = session;
  const { settings } = workspace;
  endTurn(moment);
  const had = new Set([...Object.keys(state.sent), ...Object.keys(state.pointed)]);
  const routing = await workspace.router.route(event.prompt.slice(0, settings.maxRequestCharacters), {
    recent: state.recent,
    active: state.active,
    quick: settings.hookQuickRouting,
  });
  const snapshot = await workspace.catalog.current();
  const invoked = invokedSkills(moment, snapshot);
  for (const { key, contentHash } of invoked) state.sent[key] = contentHash;

  const names = (skills: readonly { name: string }[]): string[] => skills.map(({ name }) => name);
  // A runner-up that was pointed to does not fill the room that a later prompt, such as "go on", leaves free.
  const isPassedOver = (key: string): boolean => Object.hasOwn(state.pointed, key) && !Object.hasOwn(state.sent, key);
  const offered = routing.skills.filter(({ name }, place) => place === 0 || !isPassedOver(skillKey(name)));
  const skills = [...new Set(names([...invoked, ...offered]))];
  const prompt = settings.logRequests ? excerpt(event.prompt, PROMPT_CHARACTERS) : "";
  const id = event.session ? nextTurnId(event.host, event.session, event.prompt, state.prompts) : newId();
  const request: NewRequest = {
    id,
    at: Date.now(),
    request: prompt,
    loaded: [...skills, ...names(routing.dependencies)],
    candidates: names(routing.candidates.slice(0, CANDIDATES_KEPT)),
    listingTokens: snapshot.tokens.descriptions,
    source: event.host,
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
  if (!hookProtocols[event.host].addsContextOn.includes("prompt")) return "";
  const text = await sendWaiting(moment, state.turn);
  const keys = [...Object.keys(state.sent), ...Object.keys(state.pointed)].filter((key) => !had.has(key));
  if (event.host === "claude") state.turn.brought = { keys, offset: transcriptSize(event.transcript) ?? 0 };
  return text;
}

/** A prompt that was blocked, or taken back before any answer, leaves Claude Code's context with all that it brought. */
function forgetWithdrawn({ event, session: { state } }: Moment): void {
  if (!state.turn?.open || !state.turn.brought) return;
  const { keys, offset } = state.turn.brought;
  const size = transcriptSize(event.transcript) ?? 0;
  // A transcript that has not grown may only be lagging, unless the program has ended since.
  const isLagging = size <= offset && (event.kind === "prompt" || size === 0);
  if (isLagging || transcriptShows(event.transcript!, CLAUDE_ANSWERED, offset, size)) return;
  for (const key of keys) {
    delete state.sent[key];
    delete state.pointed[key];
  }
  withdrawTurnId(state.turn.id, state.prompts);
  state.turn = undefined;
}

/** The skills that the host itself loads for the prompt, such as for `/pdf`. */
function invokedSkills({ event }: Moment, snapshot: Snapshot): SkillProfile[] {
  const { invocation } = hookProtocols[event.host];
  const typed = invocation ? [...event.prompt.matchAll(invocation)].slice(0, MOST_INVOKED) : [];
  const ownRoots = snapshot.roots.filter(({ hosts }) => hosts.includes(event.host));
  // Installers keep a skill in one host's folder, and link it into the others'.
  const hostHas = ({ root, path }: SkillProfile): boolean =>
    root.hosts.includes(event.host) || ownRoots.some((own) => existsSync(join(own.path, basename(path))));
  return typed.flatMap(([, name]) => snapshot.find(name!) ?? []).filter(hostHas);
}

/** Sends what the turn's prompt was routed to. */
export async function sendWaiting(moment: Moment, turn: Turn): Promise<string> {
  const { state } = moment.session;
  const { request, skills, residents } = turn.waiting!;
  const runs = state.compacted ? await progressOfRuns(moment) : { text: "", skills: [] };
  const text = await sendSkills(moment, { skills: [...skills, ...runs.skills], residents }, runs.text);
  const snapshot = await moment.workspace.catalog.current();
  const held = skills.flatMap((name) => snapshot.find(name) ?? []).filter(({ key }) => Object.hasOwn(state.sent, key));
  // Sending the best skill whole is what activating it does. A runner-up counts once a tool call shows it in use.
  const given = held.map(({ key, name }) => (name === skills[0] ? { skill: key } : { skill: key, inferred: true }));
  turn.skills = [...given, ...turn.skills];
  turn.waiting = undefined;
  state.compacted = undefined;
  logRequest(moment, { ...request, tokens: estimateTokens(text) });
  return text;
}

/** Records the turn so far. Its outcome stays unknown: that an agent stopped says nothing of how it did. */
export function recordTurn(moment: Moment): void {
  const { workspace, event, session } = moment;
  const { turn, versions } = session.state;
  if (!turn) return;
  if (turn.waiting)
    logRequest(moment, { ...turn.waiting.request, loaded: turn.skills.map(({ skill }) => skill), tokens: 0 });
  turn.waiting = undefined;
  turn.open = false;
  if (!turn.prompt.trim()) return;
  const deeds = session.deeds();
  const uses: SkillUse[] = [...turn.skills, ...deeds.flatMap(({ used }) => used.map((skill) => ({ skill })))];
  const task = {
    id: turn.id,
    at: turn.at,
    task: turn.prompt,
    skills: uses.map((use) => (Object.hasOwn(versions, use.skill) ? { ...use, version: versions[use.skill] } : use)),
    actions: deeds.map(({ action }) => action),
    source: event.host,
    session: event.session,
  };
  session.later(() => writeJournal(workspace.home, { tasks: [prepareTask(task)] }));
}

/** Hosts send no stop event for a turn that the user interrupts. */
export function endTurn(moment: Moment): void {
  const { session } = moment;
  forgetWithdrawn(moment);
  if (session.state.turn?.open) recordTurn(moment);
  session.state.turn = undefined;
  session.clearDeeds();
}

function logRequest({ workspace, session }: Moment, request: NewRequest): void {
  session.later(() => writeJournal(workspace.home, { requests: [prepareRequest(request)] }));
}
