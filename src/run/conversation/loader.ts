import { newId } from "../../base/hash.js";
import { redactWithin } from "../../base/redact.js";
import type { SkillProfile, Snapshot } from "../../library/catalog.js";
import { withDependencies } from "../../library/dependencies.js";
import { profilesOf } from "../../library/names.js";
import { versionOf } from "../../library/versions.js";
import { offerList } from "../../load/context/offer-line.js";
import { isAcknowledgement, isGoingOn } from "../../load/intent/going-on.js";
import type { Routing } from "../../load/routing.js";
import { loggedRouting } from "../../workspace/logged-routing.js";
import type { Context } from "./context.js";
import { compileInstructions, offerSkills, wasOffered } from "./offers.js";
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

/** Routes a new request, recycles the skills that it does not need, and loads or offers those that it does. */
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
    explain: true,
  });
  context.recent = [...context.recent, redactWithin(request, REQUEST_CHARACTERS)].slice(-RECENT_REQUESTS);
  const snapshot = await workspace.catalog.current();
  const { whole: chosen, offered } = formsOf(context, snapshot, routing);
  const candidates = profilesOf(snapshot, routing.candidates.slice(0, workspace.settings.prefetchSkills));
  set.cache.prefetch(snapshot, [...chosen, ...offered, ...candidates]);
  const before = set.residents.tokens;
  await compileInstructions(context, snapshot, routing.residents);

  await makeRoomFor(context, snapshot, chosen, routing.skills.length > 0);
  if (attachments.all.filter(({ kind }) => kind === "note").length > NOTES_KEPT) {
    attachments.remove(({ kind }) => kind === "note");
  }
  const held = attachments.tokens;
  await set.load(snapshot, chosen, taskOf(context));
  const first = chosen.flatMap(({ key }) => set.loaded.get(key) ?? []);
  const goesOn = previous && set.loaded.get(previous.run.skill) === previous && isUnderWay(previous);
  set.current = goesOn && (first.length === 0 || first.includes(previous)) ? previous : first[0];
  if (set.current) set.announce(set.current);

  const got = { loaded: first.map(({ run }) => run.skill), offered: offerSkills(context, request, offered) };
  const tokens = attachments.tokens - held + Math.max(0, set.residents.tokens - before);
  const logged = { id: newId(), request, source: "conversation", session, tokens };
  workspace.noteRequest({ ...logged, ...got, ...loggedRouting(routing), listingTokens: snapshot.tokens.descriptions });
  const choices = Object.fromEntries(got.offered.map((key) => [key, "passed" as const]));
  recorder.request = { id: logged.id, task: context.recent.at(-1)!, choices };
}

/** Sure skills go whole with what they need, as do those that the model has already. The others are offered. */
function formsOf(
  { set }: Context,
  snapshot: Snapshot,
  { skills }: Routing,
): { whole: SkillProfile[]; offered: SkillProfile[] } {
  const mayGoWhole = ({ key, hostFeatures }: SkillProfile): boolean => set.loaded.has(key) || hostFeatures.length === 0;
  const sure = profilesOf(
    snapshot,
    skills.filter(({ name, sure }) => sure || set.find(name)),
  ).filter(mayGoWhole);
  const needed = withDependencies(snapshot, sure).skills;
  const whole = needed.filter(mayGoWhole);
  const wanted = new Set([...profilesOf(snapshot, skills), ...needed]);
  return { whole, offered: [...wanted].filter((profile) => !whole.includes(profile)) };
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
  const held = attachments.tokens;
  await set.load(snapshot, needed, taskOf(context));

  const loaded = set.loaded.get(profile.key);
  if (!loaded) return attachments.add({ kind: "note", text: `${profile.name} could not be read. Go on without it.` });
  if (loaded.run.status !== "active") set.restart(snapshot, loaded, taskOf(context));
  if (by === "model") context.recorder.noteTaken(profile.key);
  if (by === "user" && set.current === loaded) return;
  set.current = loaded;
  set.announce(loaded);
  const [keys, tokens] = [needed.map(({ key }) => key), Math.max(0, attachments.tokens - held)];
  workspace.noteRequest({ request: query, loaded: keys, candidates: [], tokens, source: "conversation", session });
}

/** A skill, or else the reason why there is none. */
async function resolve(context: Context, snapshot: Snapshot, query: string): Promise<SkillProfile | string> {
  const { workspace, set } = context;
  // A manual-only skill is offered only once the user has named it.
  const allowed = (profile: SkillProfile): boolean =>
    !profile.manualOnly || set.loaded.has(profile.key) || set.paused.has(profile.key) || wasOffered(context, profile);
  const named = snapshot.find(query);
  if (named) return allowed(named) ? named : `${named.name} loads only when the user names it.`;
  const { skills, candidates } = await workspace.router.route(query);
  const nearest = profilesOf(snapshot, candidates).filter(allowed).slice(0, 3);
  const sure = profilesOf(
    snapshot,
    skills.filter((skill) => skill.sure),
  ).find(allowed);
  return sure ?? `No skill surely fits that. ${offerList("The nearest are", nearest)}`.trim();
}

/** Recycles at once: the sooner text leaves, the less of the cached prompt lies behind it. */
async function makeRoomFor(
  context: Context,
  snapshot: Snapshot,
  wanted: readonly SkillProfile[],
  isNewTopic: boolean,
): Promise<void> {
  const { workspace, set, recorder } = context;
  for (const loaded of set.all) loaded.idle = wanted.some(({ key }) => key === loaded.run.skill) ? 0 : loaded.idle + 1;
  // A user's answer to the agent's question seldom names the skill that asked it.
  const mayWait = (loaded: LoadedSkill): boolean =>
    loaded.idle > 0 &&
    loaded.idle <= workspace.settings.idleRequests &&
    loaded.run.status === "active" &&
    (loaded.started || (!isNewTopic && loaded === set.current));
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
