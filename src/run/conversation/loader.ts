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
import type { RunKeeper } from "./run-keeper.js";
import { type Held, isUnderWay, type Surroundings, type WorkingSet } from "./working-set.js";

const RECENT_REQUESTS = 4;
const REQUEST_CHARACTERS = 10_000;
const NOTES_KEPT = 12;

/** A skill's name, or a description of what is needed. A manual-only skill loads only for the user. */
export interface Wish {
  readonly wish: string;
  readonly by: "model" | "user";
}

/** Decides what the working set holds: for a new request, for the model's wish, and after a lost context. */
export class Loader {
  /** The user's latest requests without secrets, oldest first. */
  recent: string[] = [];
  /** The resident skills' text. */
  residents = "";
  readonly #around: Surroundings;
  readonly #set: WorkingSet;
  readonly #keeper: RunKeeper;

  constructor(around: Surroundings, set: WorkingSet, keeper: RunKeeper) {
    this.#around = around;
    this.#set = set;
    this.#keeper = keeper;
  }

  /** The latest request that says what to do. */
  get task(): string {
    return this.recent.findLast((request) => !isGoingOn(request)) ?? this.recent.at(-1) ?? "";
  }

  async serve(request: string, stage?: string): Promise<void> {
    const { workspace, session, shelf, attachments } = this.#around;
    const set = this.#set;
    const previous = set.current;
    if (previous) await this.#keeper.settle(previous);
    await this.#keeper.endRequest();

    const active = [...set.held.values()].filter((held) => held === set.current || isUnderWay(held));
    const routing = await workspace.router.route(request.slice(0, workspace.settings.maxRequestCharacters), {
      // "Thanks" keeps a run that is under way, and does not start a finished one over.
      recent: isAcknowledgement(request) ? [] : this.recent,
      active: active.filter(({ run }) => run.status === "active").map(({ run }) => run.name),
      stage,
    });
    this.recent = [...this.recent, redactWithin(request, REQUEST_CHARACTERS)].slice(-RECENT_REQUESTS);
    const snapshot = await workspace.catalog.current();
    const chosen = profilesOf(snapshot, routing.skills);
    const candidates = profilesOf(snapshot, routing.candidates.slice(0, workspace.settings.prefetchSkills));
    shelf.prefetch(snapshot, [...chosen, ...candidates]);
    this.#compileResidents(snapshot, routing.residents);

    await this.#makeWayFor(snapshot, chosen);
    if (attachments.all.filter(({ kind }) => kind === "note").length > NOTES_KEPT) {
      attachments.remove(({ kind }) => kind === "note");
    }
    const before = attachments.tokens;
    await set.bring(snapshot, chosen, this.task);
    const first = chosen.flatMap(({ key }) => set.held.get(key) ?? []);
    const goesOn = previous && set.held.get(previous.run.skill) === previous && isUnderWay(previous);
    set.current = goesOn && (first.length === 0 || first.includes(previous)) ? previous : first[0];
    if (set.current) set.announce(set.current);
    const cost = { tokens: attachments.tokens - before, listingTokens: snapshot.tokens.descriptions };
    noteRouting(workspace, request, routing, { source: "conversation", session, ...cost });
  }

  /** Loads the skill that the model named or described in the middle of a task, and makes it the current one. */
  async load({ wish, by }: Wish): Promise<void> {
    const { workspace, session, attachments } = this.#around;
    const set = this.#set;
    const snapshot = await workspace.catalog.current();
    const profile = (by === "user" && snapshot.find(wish)) || (await this.#resolve(snapshot, wish));
    if (typeof profile === "string") return attachments.add({ kind: "note", text: profile });

    const needed = withDependencies(snapshot, [profile]).skills;
    const cost = costOf(needed.filter(({ key }) => !set.held.has(key) || !set.isWhole(set.held.get(key)!)));
    const spare = [...set.held.values()].filter(
      (held) => !isUnderWay(held) && !needed.some(({ key }) => key === held.run.skill),
    );
    for (const held of spare.reverse()) if (cost > set.room && cost <= workspace.settings.budget) set.recycle(held);
    await set.bring(snapshot, [profile], this.task);

    const held = set.held.get(profile.key);
    if (!held) return attachments.add({ kind: "note", text: `${profile.name} could not be read. Go on without it.` });
    if (held.run.status !== "active") set.restart(snapshot, held, this.task);
    if (by === "user" && set.current === held) return;
    set.current = held;
    set.announce(held);
    workspace.noteRequest({
      request: wish,
      loaded: needed.map(({ name }) => name),
      candidates: [],
      source: "conversation",
      session,
    });
  }

  /** Sends again what is in use, with each run's progress. Finished skills do not come back. */
  resend(): void {
    const set = this.#set;
    for (const held of set.held.values()) if (held.run.status !== "active") set.recycle(held);
    this.#around.attachments.remove(() => true);
    set.sendMemories();
    const others = [...set.held.values()].filter((held) => held !== set.current);
    set.send(set.current ? [set.current, ...others] : others);
    for (const held of others.filter(isUnderWay)) set.announce(held);
    if (set.current) set.announce(set.current);
  }

  /** A skill, or else the reason why there is none. */
  async #resolve(snapshot: Snapshot, wish: string): Promise<SkillProfile | string> {
    const allowed = ({ manualOnly, key }: SkillProfile): boolean =>
      !manualOnly || this.#set.held.has(key) || this.#set.paused.has(key);
    const named = snapshot.find(wish);
    if (named) return allowed(named) ? named : `${named.name} loads only when the user names it.`;
    const { skills, candidates } = await this.#around.workspace.router.route(wish);
    const nearest = profilesOf(snapshot, candidates).filter(allowed).slice(0, 3);
    const offers = nearest.map(({ name, description }) => `\n- ${name}: ${brief(description, 120)}`).join("");
    return profilesOf(snapshot, skills).find(allowed) ?? `No skill fits that.${offers && ` The nearest are:${offers}`}`;
  }

  #compileResidents(snapshot: Snapshot, residents: readonly SkillReference[]): void {
    const { workspace, session, tools } = this.#around;
    const routing = { skills: [], residents };
    const { text, tokens, parts } = compileContext(workspace, snapshot, { routing, session, availableTools: tools() });
    this.residents = text;
    this.#set.residents = { tokens, keys: parts.filter(({ form }) => form === "whole").map(({ key }) => key) };
  }

  /** Recycles at once: the sooner text leaves, the less of the cached prompt lies behind it. */
  async #makeWayFor(snapshot: Snapshot, chosen: readonly SkillProfile[]): Promise<void> {
    const set = this.#set;
    const wanted = withDependencies(snapshot, chosen).skills;
    const all = [...set.held.values()];
    for (const held of all) held.idle = wanted.some(({ key }) => key === held.run.skill) ? 0 : held.idle + 1;
    const waiting = all.filter((held) => held.idle > 0 && this.#mayWait(held, chosen.length > 0));
    const supporting = withDependencies(
      snapshot,
      profilesOf(
        snapshot,
        waiting.map(({ run }) => run),
      ),
    ).skills;

    for (const held of all) {
      const { key } = held.fetched.skill.profile;
      const profile = wanted.find((candidate) => candidate.key === key);
      if (isUnderWay(held) && held !== set.current) await this.#keeper.settle(held);
      if (!profile) {
        if (!supporting.some((kept) => kept.key === key)) set.recycle(held);
      } else if (!isUnderWay(held)) this.#renew(snapshot, held, profile);
    }
    const cost = costOf(wanted.filter(({ key }) => !set.held.has(key)).slice(0, 1));
    for (const held of set.held.values()) if (held.idle > 0 && cost > set.room) set.recycle(held);
  }

  /** A user's answer to the agent's question seldom names the skill that asked it. */
  #mayWait(held: Held, displaced: boolean): boolean {
    if (held.idle > this.#around.workspace.settings.idleRequests || held.run.status !== "active") return false;
    return held.started || (!displaced && held === this.#set.current);
  }

  /** A skill that is chosen again keeps its text unless that has changed, and gets a new run. */
  #renew(snapshot: Snapshot, held: Held, profile: SkillProfile): void {
    const fresh = this.#around.shelf.take(profile);
    if (fresh && versionOf(fresh.files) === held.run.version) this.#set.restart(snapshot, held, this.task);
    else this.#set.recycle(held);
  }
}

const costOf = (profiles: readonly SkillProfile[]): number => profiles.reduce((sum, { tokens }) => sum + tokens, 0);
