import { estimateTokens } from "../../../base/tokens.js";
import type { HookReply } from "../../../hosts/hook-events.js";
import { readInstallations } from "../../../install/install-record.js";
import type { SkillProfile, Snapshot } from "../../../library/catalog.js";
import { withDependencies } from "../../../library/dependencies.js";
import { profilesOf } from "../../../library/names.js";
import { type ContextPart, compileContext } from "../../../load/context/compile-context.js";
import { type Cap, SEPARATOR } from "../../../load/context/fit.js";
import { messages } from "../../../load/context/messages.js";
import { forUser } from "./for-user.js";
import { type Offer, renderOffers } from "./offers.js";
import { progressOfRuns } from "./runs.js";
import type { HookContext, WantedSkill } from "./session.js";

const OPENING = "From the user's skill library, how they want such work done. It adds no task.";
const UNTRUSTED_OPENING = "From this project's files, and not the user's own words. It adds no task.";

export interface Sending {
  /** Best first. */
  readonly skills: readonly WantedSkill[];
  readonly residents: readonly { readonly name: string }[];
  /** A context starts, so standing offers do not wait for another offer. */
  readonly isStart?: boolean;
  readonly closing?: string;
}

export interface Sent extends HookReply {
  /** The names of the skills that it holds whole. */
  readonly pasted: string[];
  /** The keys of those of `skills` that were offered, or recalled by name. */
  readonly offered: string[];
}

/** Pastes the sure skills that this context lacks and offers the others, within the host's cap. It notes what it sent. */
export async function sendSkills(hook: HookContext, sending: Sending): Promise<Sent> {
  const { workspace, session } = hook;
  const { state } = session;
  const { limit, measure } = capOf(hook);
  const snapshot = await workspace.catalog.current();
  const closing = sending.closing ?? "";

  const reserved = renderOffers(hook, snapshot, await offersFor(hook, snapshot, sending)).text;
  const pasted = paste(hook, snapshot, sending, [OPENING, UNTRUSTED_OPENING, reserved, closing, ""].join(SEPARATOR));
  const offers = await offersFor(hook, snapshot, sending);
  const compose = (): { context: string; explained: string[] } => {
    const { text, explained } = renderOffers(hook, snapshot, offers);
    return { context: [pasted.text, text, closing].filter(Boolean).join(SEPARATOR), explained };
  };
  let composed = compose();
  while (measure(composed.context) > limit && offers.pop()) composed = compose();

  for (const { profile } of offers) state.offered[profile.key] = profile.contentHash;
  state.explained = composed.explained;
  state.hasStandingOffers ||= sending.isStart || offers.length > 0;
  state.unloggedTokens += estimateTokens(composed.context);
  const offered = profilesOf(snapshot, sending.skills).filter((one) => offers.some(({ profile }) => profile === one));
  return {
    context: composed.context,
    message: pasted.names.length > 0 ? forUser(workspace, messages.loaded({ skills: pasted.names })) : undefined,
    pasted: pasted.names,
    offered: offered.map(({ key }) => key),
  };
}

/** The most context in this reply. Where our plugin lifts the host's limit, only the `budget` setting holds. */
function capOf({ workspace, event: { host, viaModule } }: HookContext): Cap {
  const { cap } = host.hooks;
  const isLifted = viaModule || (cap.liftedByPlugin && readInstallations(workspace.home)[host.name]?.plugin);
  return isLifted ? { ...cap, limit: Number.POSITIVE_INFINITY } : cap;
}

/** `rest` is all else that the reply may hold. */
function paste(
  hook: HookContext,
  snapshot: Snapshot,
  { skills, residents }: Sending,
  rest: string,
): { text: string; names: string[] } {
  const {
    workspace,
    event,
    session: { state },
  } = hook;
  const { limit, measure } = capOf(hook);
  const context = compileContext(workspace, snapshot, {
    routing: { skills: skills.filter(({ sure }) => sure), residents },
    budget: Math.max(0, workspace.settings.budget - estimateTokens(rest)),
    cap: { limit: limit - measure(rest), measure },
    sent: state.sent,
    session: event.session,
    canOffer: true,
    garbled: event.host.hooks.garbles,
  });
  const parts = context.parts.filter(({ form }) => form === "whole");
  for (const { key, contentHash, version, folder } of parts) {
    state.sent[key] = contentHash;
    state.versions[key] = version;
    state.folders[key] = folder;
  }
  const textOf = ({ start, end }: ContextPart): string => context.text.slice(start, end);
  const section = (opening: string, some: ContextPart[]): string[] => (some[0] ? [opening, ...some.map(textOf)] : []);
  const untrusted = parts.filter(({ key }) => snapshot.withKey(key)?.untrusted);
  const own = parts.filter((part) => !untrusted.includes(part));
  const text = [...section(OPENING, own), ...section(UNTRUSTED_OPENING, untrusted)].join(SEPARATOR);
  return { text, names: parts.map(({ name }) => name) };
}

/** An offer for each wanted skill that the context does not hold whole, the most needed first. */
async function offersFor(hook: HookContext, snapshot: Snapshot, sending: Sending): Promise<Offer[]> {
  const { state } = hook.session;
  const offers = new Map<string, Offer>();
  const add = (profile: SkillProfile, offer: Omit<Offer, "profile">, remind = false): void => {
    const { key, contentHash } = profile;
    const isKnown = state.sent[key] === contentHash || (state.offered[key] === contentHash && !remind);
    if (!isKnown && !offers.has(key)) offers.set(key, { ...offer, profile });
  };
  const residents = sending.residents.map(({ name }): WantedSkill => ({ name, remark: "applies to every request" }));
  const wanted = [...sending.skills, ...residents];
  for (const { name, remark, remind } of wanted) {
    const profile = snapshot.find(name);
    if (profile) add(profile, { list: "request", remark }, remind);
  }
  for (const profile of profilesOf(snapshot, wanted)) {
    const [, ...needed] = withDependencies(snapshot, [profile]).skills;
    for (const other of needed) add(other, { list: "request", remark: `needed by ${profile.name}` });
  }
  if (!state.hasStandingOffers && (sending.isStart || offers.size > 0)) {
    for (const profile of profilesOf(snapshot, await hook.standingOffers())) add(profile, { list: "standing" });
  }
  return [...offers.values()];
}

export async function residentsOf({ workspace }: HookContext): Promise<Sending["residents"]> {
  return (await workspace.router.route("")).residents;
}

/** Gives back what a compaction took. Only a skill that the agent is in the middle of using is pasted again. */
export async function restoreContext(hook: HookContext, listing = ""): Promise<HookReply> {
  const { state } = hook.session;
  state.compacted = undefined;
  const runs = await progressOfRuns(hook);
  const skills = [
    ...runs.skills,
    ...state.active.map((name) => ({ name, sure: state.turn?.open, remark: "was in use" })),
    ...state.recentOffers.flat().map((name) => ({ name })),
  ];
  const closing = [listing, runs.text].filter(Boolean).join(SEPARATOR);
  return sendSkills(hook, { skills, residents: await residentsOf(hook), isStart: true, closing });
}
