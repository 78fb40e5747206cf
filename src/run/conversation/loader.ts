import { redactWithin } from "../../base/redact.js";
import { brief } from "../../base/text.js";
import type { SkillProfile, Snapshot } from "../../library/catalog.js";
import { withDependencies } from "../../library/dependencies.js";
import { profilesOf } from "../../library/names.js";
import { versionOf } from "../../library/versions.js";
import { compileContext } from "../../load/context/compile-context.js";
import { isAcknowledgement, isGoingOn } from "../../load/intent/going-on.js";
import type { SkillReference } from "../../load/routing.js";
import { noteRouting } from "../../workspace/note-routing.js";
import type { Context } from "./context.js";
import { isUnderWay, type LoadedSkill } from "./working-set.js";

const RECENT_REQUESTS = 4;
const REQUEST_CHARACTERS = 10_000;
const NOTES_KEPT = 12;

export interface LoadRequest {
  /** A skill's name, or a description of what is needed. */
  readonly query: string;
  /** A manual-only skill loads only for the user. */
  readonly by: "model" | "user";
}

/** The latest request that says what to do. */
export const taskOf = ({ recent }: Context): string =>
  recent.findLast((request) => !isGoingOn(request)) ?? recent.at(-1) ?? "";

/** Routes a new request, recycles the skills that it does not need, and loads those that it does. */
export async function serveRequest(context: Context, request: string, stage?: string): Promise<void> {
  const { workspace, session, attachments, set, recorder } = context;
  const previous = set.current;
  if (previous) await recorder.settle(previous);
  await recorder.endRequest();

  const active = set.all.filter((loaded) => loaded === set.current || isUnderWay(loaded));
  const routing = await workspace.router.route(request.slice(0, workspace.settings.maxRequestCharacters), {
    // "Thanks" keeps a run that is under way, and does not start a finished one over.
    recent: isAcknowledgement(request) ? [] : context.recent,
    active: active.filter(({ run }) => run.status === "active").map(({ run }) => run.name),
    stage,
  });
  context.recent = [...context.recent, redactWithin(request, REQUEST_CHARACTERS)].slice(-RECENT_REQUESTS);
  const snapshot = await workspace.catalog.current();
  const chosen = profilesOf(snapshot, routing.skills);
  const candidates = profilesOf(snapshot, routing.candidates.slice(0, workspace.settings.prefetchSkills));
  set.cache.prefetch(snapshot, [...chosen, ...candidates]);
  compileResidents(context, snapshot, routing.residents);

  await makeRoomFor(context, snapshot, chosen);
  if (attachments.all.filter(({ kind }) => kind === "note").length > NOTES_KEPT) {
    attachments.remove(({ kind }) => kind === "note");
  }
  const before = attachments.tokens;
  await set.load(snapshot, chosen, taskOf(context));
  const first = chosen.flatMap(({ key }) => set.loaded.get(key) ?? []);
  const goesOn = previous && set.loaded.get(previous.run.skill) === previous && isUnderWay(previous);
  set.current = goesOn && (first.length === 0 || first.includes(previous)) ? previous : first[0];
  if (set.current) set.announce(set.current);
  const cost = { tokens: attachments.tokens - before, listingTokens: snapshot.tokens.descriptions };
  noteRouting(workspace, request, routing, { source: "conversation", session, ...cost });
}

/** Loads a skill that was asked for in the middle of a task, and makes it the current one. */
export async function loadOnRequest(context: Context, { query, by }: LoadRequest): Promise<void> {
  const { workspace, session, attachments, set } = context;
  const snapshot = await workspace.catalog.current();
  const profile = (by === "user" && snapshot.find(query)) || (await resolve(context, snapshot, query));
  if (typeof profile === "string") return attachments.add({ kind: "note", text: profile });

  const needed = withDependencies(snapshot, [profile]).skills;
  const cost = costOf(needed.filter(({ key }) => !set.loaded.has(key) || !set.isWhole(set.loaded.get(key)!)));
  const spare = set.all.filter((other) => !isUnderWay(other) && !needed.some(({ key }) => key === other.run.skill));
  for (const other of spare.reverse()) if (cost > set.room && cost <= workspace.settings.budget) set.recycle(other);
  await set.load(snapshot, [profile], taskOf(context));

  const loaded = set.loaded.get(profile.key);
  if (!loaded) return attachments.add({ kind: "note", text: `${profile.name} could not be read. Go on without it.` });
  if (loaded.run.status !== "active") set.restart(snapshot, loaded, taskOf(context));
  if (by === "user" && set.current === loaded) return;
  set.current = loaded;
  set.announce(loaded);
  const names = needed.map(({ name }) => name);
  workspace.noteRequest({ request: query, loaded: names, candidates: [], source: "conversation", session });
}

/** A skill, or else the reason why there is none. */
async function resolve({ workspace, set }: Context, snapshot: Snapshot, query: string): Promise<SkillProfile | string> {
  const allowed = ({ manualOnly, key }: SkillProfile): boolean =>
    !manualOnly || set.loaded.has(key) || set.paused.has(key);
  const named = snapshot.find(query);
  if (named) return allowed(named) ? named : `${named.name} loads only when the user names it.`;
  const { skills, candidates } = await workspace.router.route(query);
  const nearest = profilesOf(snapshot, candidates).filter(allowed).slice(0, 3);
  const offers = nearest.map(({ name, description }) => `\n- ${name}: ${brief(description, 120)}`).join("");
  return profilesOf(snapshot, skills).find(allowed) ?? `No skill fits that.${offers && ` The nearest are:${offers}`}`;
}

function compileResidents(context: Context, snapshot: Snapshot, residents: readonly SkillReference[]): void {
  const { workspace, session, tools, set } = context;
  const routing = { skills: [], residents };
  const { text, tokens, parts } = compileContext(workspace, snapshot, {
    routing,
    session,
    availableTools: tools.names,
  });
  set.residents = { text, tokens, keys: parts.filter(({ form }) => form === "whole").map(({ key }) => key) };
}

/** Recycles at once: the sooner text leaves, the less of the cached prompt lies behind it. */
async function makeRoomFor(context: Context, snapshot: Snapshot, chosen: readonly SkillProfile[]): Promise<void> {
  const { workspace, set, recorder } = context;
  const wanted = withDependencies(snapshot, chosen).skills;
  for (const loaded of set.all) loaded.idle = wanted.some(({ key }) => key === loaded.run.skill) ? 0 : loaded.idle + 1;
  // A user's answer to the agent's question seldom names the skill that asked it.
  const mayWait = (loaded: LoadedSkill): boolean =>
    loaded.idle > 0 &&
    loaded.idle <= workspace.settings.idleRequests &&
    loaded.run.status === "active" &&
    (loaded.started || (chosen.length === 0 && loaded === set.current));
  const waiting = set.all.filter(mayWait).map(({ run }) => run);
  const kept = withDependencies(snapshot, profilesOf(snapshot, waiting)).skills;

  for (const loaded of set.all) {
    const { key } = loaded.cached.skill.profile;
    const profile = wanted.find((candidate) => candidate.key === key);
    if (isUnderWay(loaded) && loaded !== set.current) await recorder.settle(loaded);
    if (profile ? isUnderWay(loaded) : kept.some((other) => other.key === key)) continue;
    // A skill that is chosen again keeps its text unless that has changed, and gets a new run.
    const fresh = profile && set.cache.take(profile);
    if (fresh && versionOf(fresh.files) === loaded.run.version) set.restart(snapshot, loaded, taskOf(context));
    else set.recycle(loaded);
  }
  const cost = costOf(wanted.filter(({ key }) => !set.loaded.has(key)).slice(0, 1));
  for (const loaded of set.all) if (loaded.idle > 0 && cost > set.room) set.recycle(loaded);
}

const costOf = (profiles: readonly SkillProfile[]): number => profiles.reduce((sum, { tokens }) => sum + tokens, 0);
