import { newId } from "../../../base/hash.js";
import type { HookReply } from "../../../hosts/hook-events.js";
import { contextCost } from "../../../install/context-cost.js";
import type { SkillProfile, Snapshot } from "../../../library/catalog.js";
import { withDependencies } from "../../../library/dependencies.js";
import { profilesOf } from "../../../library/names.js";
import { isGoingOn } from "../../../load/intent/going-on.js";
import type { Candidate } from "../../../load/routing.js";
import { looksLikeCorrection } from "../../../records/correction.js";
import type { NewRequest } from "../../../records/task.js";
import { nextTurnId } from "../../../records/turn-ids.js";
import { loggedRouting } from "../../../workspace/logged-routing.js";
import { excerpt } from "./excerpt.js";
import { transcriptSize } from "./lost-context.js";
import { hostRoots, rootHolding } from "./offers.js";
import { progressOfRuns } from "./runs.js";
import { sendSkills } from "./send-skills.js";
import type { CurrentTurn, HookContext, WantedSkill } from "./session.js";
import { logRequest } from "./turn.js";

const RECENT_KEPT = 3;
const RECENT_CHARACTERS = 500;
const PROMPT_CHARACTERS = 20_000;
const MOST_INVOKED = 20;

/** Begins a turn, and answers with its skills if the host takes context with a prompt. */
export async function routePrompt(hook: HookContext): Promise<HookReply> {
  const { workspace, event, session } = hook;
  const { state } = session;
  const { settings } = workspace;
  const { recent, active, files, sent, offered, explained, hasStandingOffers } = state;
  const held = structuredClone({ sent, offered, explained, hasStandingOffers });
  const options = { recent, active, files, inProject: true, explain: true, quick: settings.hookQuickRouting };
  const routing = await workspace.router.route(event.prompt.slice(0, settings.maxRequestCharacters), options);
  const snapshot = await workspace.catalog.current();
  const invoked = invokedSkills(hook, snapshot);
  for (const { key, contentHash, path } of invoked) {
    state.sent[key] = contentHash;
    state.folders[key] = path;
    if (event.host.skillTool?.outlastsCompaction) state.lasting[key] = contentHash;
  }

  const prompt = settings.logRequests ? excerpt(event.prompt, PROMPT_CHARACTERS) : "";
  const id = event.session ? nextTurnId(event.host.name, event.session, event.prompt, state.prompts) : newId();
  const request: NewRequest = {
    id,
    at: Date.now(),
    request: prompt,
    loaded: [],
    ...loggedRouting(routing),
    listingTokens: snapshot.tokens.descriptions,
    source: event.host.name,
    session: event.session,
  };
  const skills = [
    ...invoked.map(({ name }) => ({ name, sure: true, named: true })),
    ...routing.skills.map((skill) => wantedOf(hook, skill)),
  ];
  state.recent = [...recent, prompt.slice(0, RECENT_CHARACTERS)].slice(-RECENT_KEPT);
  state.turn = {
    id,
    at: Date.now(),
    prompt,
    cwd: event.cwd,
    skills: invoked.map(({ key }) => ({ skill: key })),
    open: true,
    offset: transcriptSize(event.transcript) ?? 0,
    heldBefore: event.host.hooks.answerSign ? held : undefined,
    unsent: { request, skills, residents: routing.residents.map(({ name }) => ({ name })) },
  };
  return event.addsContextOn.includes("prompt") ? sendForPrompt(hook, state.turn) : {};
}

function wantedOf({ event, session: { state } }: HookContext, { name, key, sure, why }: Candidate): WantedSkill {
  const named = why?.channels.name !== undefined;
  const wasJustOffered = state.recentOffers.flat().includes(key);
  const remark = named ? "the user asks for it" : sure ? "fits this request" : undefined;
  return { name, sure, named, remark, remind: !isGoingOn(event.prompt) && (sure || !wasJustOffered) };
}

/** The skills that the host itself loads for the prompt, such as for `/pdf`. */
function invokedSkills(hook: HookContext, snapshot: Snapshot): SkillProfile[] {
  const { host, prompt } = hook.event;
  const typed = host.hooks.invocation ? [...prompt.matchAll(host.hooks.invocation)].slice(0, MOST_INVOKED) : [];
  const named = typed.flatMap(([, name]) => snapshot.find(name!) ?? []);
  const roots = named.length > 0 ? hostRoots(hook, snapshot) : [];
  return named.filter((profile) => rootHolding(hook, roots, profile));
}

/** Sends what the turn's prompt was routed to, and logs it. */
export async function sendForPrompt(hook: HookContext, turn: CurrentTurn): Promise<HookReply> {
  const { state } = hook.session;
  const { request, skills, residents } = turn.unsent!;
  const isStart = state.compacted || !hook.event.addsContextOn.includes("start");
  const runs = state.compacted ? await progressOfRuns(hook) : { text: "", skills: [] };
  const sent = await sendSkills(hook, { skills: [...skills, ...runs.skills], residents, isStart, closing: runs.text });
  state.compacted = undefined;
  state.recentOffers = [...state.recentOffers, sent.offered].slice(-RECENT_KEPT);
  turn.unsent = undefined;

  const snapshot = await hook.workspace.catalog.current();
  const isHeld = ({ key }: SkillProfile): boolean => Object.hasOwn(state.sent, key);
  const held = [...new Set(profilesOf(snapshot, skills))].filter(isHeld);
  const named = profilesOf(
    snapshot,
    skills.filter(({ named }) => named),
  );
  // That we pasted a skill does not show that the agent used it.
  turn.skills = held.map((profile) => ({ skill: profile.key, inferred: !named.includes(profile) || undefined }));
  // An offer of what the user asked for by name is not the agent's to judge.
  turn.offers = sent.offered.map((skill) => ({ skill, open: named.some(({ key }) => key === skill) }));
  followTopic(hook, held, turn.prompt);
  const loaded = withDependencies(snapshot, held).skills.filter(isHeld);
  const sparedTokens = measureContext(hook);
  const reasons = request.reasons?.map((reason) => {
    const wasHeld = loaded.some(({ name }) => name === reason.skill) && !sent.pasted.includes(reason.skill);
    return wasHeld ? { ...reason, verdict: `already in the context; ${reason.verdict}` } : reason;
  });
  logRequest(hook, { ...request, loaded: loaded.map(({ key }) => key), offered: sent.offered, reasons, sparedTokens });
  return sent;
}

/** Counts, once for a context, what our installation adds to it. It gives what a shrunk listing takes out. */
function measureContext({ workspace, event, session: { state } }: HookContext): number | undefined {
  if (state.isMeasured) return undefined;
  state.isMeasured = true;
  const { added, spared } = contextCost(workspace, event);
  state.unloggedTokens += added;
  return spared;
}

/** A user's answer or correction seldom names the skill in use, so it stays for a while or until another is needed. */
function followTopic({ workspace, session: { state } }: HookContext, held: SkillProfile[], prompt: string): void {
  const { k, idleRequests } = workspace.settings;
  const isCorrection = state.active.length > 0 && looksLikeCorrection(prompt);
  state.idle = held.length > 0 || isCorrection ? 0 : state.idle + 1;
  const kept = isCorrection || (held.length === 0 && state.idle <= idleRequests) ? state.active : [];
  state.active = [...new Set([...held.map(({ name }) => name), ...kept])].slice(0, Math.max(held.length, k));
}
