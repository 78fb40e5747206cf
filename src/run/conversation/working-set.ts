import { isUtf8 } from "node:buffer";
import { estimateTokens } from "../../base/tokens.js";
import type { SkillProfile, Snapshot } from "../../library/catalog.js";
import { fit } from "../../load/context/fit.js";
import { skillKey } from "../../skill/skill.js";
import { newRun } from "../new-run.js";
import { pageOf } from "../references.js";
import { currentStep, type Run } from "../run.js";
import { nextText } from "../run-view.js";
import type { Shared } from "./context.js";
import type { RunRecorder } from "./run-recorder.js";
import { type CachedSkill, SkillCache } from "./skill-cache.js";
import { memoryOf, opening, placeholder } from "./wording.js";

/** A skill that is in the model's context. */
export interface LoadedSkill {
  readonly cached: CachedSkill;
  run: Run;
  /** A run is stored only once the model acts on it, so a skill that was merely sent gets no credit or blame. */
  started: boolean;
  /** How many requests in a row have not chosen it. */
  idle: number;
}

export const isUnderWay = ({ started, run }: LoadedSkill): boolean => started && run.status === "active";

/** The skills in the model's context, and the memories of those that have left it. */
export class WorkingSet {
  readonly cache: SkillCache;
  /** By key. */
  readonly loaded = new Map<string, LoadedSkill>();
  /** The ids of unfinished runs whose skills have left, by key. */
  readonly paused = new Map<string, string>();
  /** The skill whose step decides which tools are open. */
  current: LoadedSkill | undefined;
  memories: string[] = [];
  /** The keys of the residents that the instructions hold whole, and the text and cost of all that they hold. */
  residents = { keys: [] as readonly string[], text: "", tokens: 0 };
  #hasNewMemory = false;
  readonly #shared: Shared;
  readonly #recorder: RunRecorder;

  constructor(shared: Shared, recorder: RunRecorder) {
    this.#recorder = recorder;
    this.#shared = shared;
    this.cache = new SkillCache(shared.workspace, shared.session);
  }

  /** The tokens left in the budget. */
  get room(): number {
    return this.#shared.workspace.settings.budget - this.residents.tokens - this.#shared.attachments.tokens;
  }

  get all(): LoadedSkill[] {
    return [...this.loaded.values()];
  }

  find(name: string): LoadedSkill | undefined {
    const key = skillKey(name);
    return this.loaded.get(key) ?? this.all.find(({ run }) => skillKey(run.name) === key);
  }

  /** Sends what it can of these skills, the best first. Those already loaded are not sent again. */
  async load(snapshot: Snapshot, wanted: readonly SkillProfile[], task: string): Promise<void> {
    for (const profile of wanted) {
      if (this.loaded.has(profile.key)) continue;
      const loaded = await this.add(snapshot, profile, task, this.paused.get(profile.key));
      if (loaded) this.#shared.emit({ kind: "loaded", skill: profile.name });
    }
    this.send(wanted.flatMap(({ key }) => this.loaded.get(key) ?? []));
  }

  /** Adds a skill, at the version and step of the run `id` if that is stored. It sends nothing. */
  async add(snapshot: Snapshot, profile: SkillProfile, task: string, id?: string): Promise<LoadedSkill | undefined> {
    const known = id === undefined ? undefined : await this.#recorder.find(id);
    const pinned = known && (await this.cache.takeVersion(profile, known.version));
    const cached = pinned ?? this.cache.take(profile);
    if (!cached) return undefined;
    const run = known && pinned ? known : this.#draft(snapshot, cached, task);
    const loaded = { cached, run: { ...run, id: id ?? run.id }, started: pinned !== undefined, idle: 0 };
    this.paused.delete(profile.key);
    this.loaded.set(profile.key, loaded);
    return loaded;
  }

  /** Gives a loaded skill a fresh run, for a new task. Its text stays where it is. */
  restart(snapshot: Snapshot, loaded: LoadedSkill, task: string): void {
    if (loaded.started) this.#remember(loaded.run);
    loaded.run = this.#draft(snapshot, loaded.cached, task);
    loaded.started = false;
  }

  /** Attaches each body that the model lacks, or a placeholder where the budget has no room for it. */
  send(skills: readonly LoadedSkill[]): void {
    const { attachments } = this.#shared;
    const lacking = skills.filter((loaded) => !this.isWhole(loaded));
    attachments.remove(({ kind, owner }) => kind === "body" && lacking.some(({ run }) => run.skill === owner));
    const entries = lacking.map((loaded) => ({
      pointer: placeholder(loaded.run.name, loaded.cached.skill.fields.description),
      whole: () => this.#bodyOf(loaded),
      leads: loaded === skills[0],
    }));
    for (const [index, { form, text }] of fit(entries, [{ limit: this.room, measure: estimateTokens }]).entries()) {
      if (text) attachments.add({ kind: "body", owner: lacking[index]!.run.skill, label: form, text });
    }
  }

  /** Sends again what is in use, with each run's progress. Finished skills do not come back. */
  resend(): void {
    for (const loaded of this.all) if (loaded.run.status !== "active") this.recycle(loaded);
    this.#shared.attachments.remove(() => true);
    this.#sendMemories();
    const others = this.all.filter((loaded) => loaded !== this.current);
    this.send(this.current ? [this.current, ...others] : others);
    for (const loaded of others.filter(isUnderWay)) this.announce(loaded);
    if (this.current) this.announce(this.current);
  }

  isWhole({ run: { skill } }: LoadedSkill): boolean {
    return (
      this.residents.keys.includes(skill) ||
      this.#shared.attachments.all.some(
        ({ kind, owner, label }) => kind === "body" && owner === skill && label === "whole",
      )
    );
  }

  /** Tells the model where a skill stands. */
  announce(loaded: LoadedSkill): void {
    const { attachments } = this.#shared;
    const owner = loaded.run.skill;
    attachments.remove((earlier) => earlier.kind === "note" && earlier.owner === owner && !earlier.anchor);
    attachments.add({ kind: "note", owner, text: opening(loaded.run, loaded.started, this.isWhole(loaded)) });
    this.#attachReferences(loaded);
  }

  /** Hands over what the step that has just opened needs. */
  supplyStep(loaded: LoadedSkill): void {
    const { attachments } = this.#shared;
    const owner = loaded.run.skill;
    if (!this.isWhole(loaded)) attachments.add({ kind: "note", owner, text: nextText(loaded.run) });
    this.#attachReferences(loaded);
  }

  /** Takes a skill's text out of the context. A run that was started leaves a memory. */
  recycle(loaded: LoadedSkill): void {
    const { run, started } = loaded;
    this.loaded.delete(run.skill);
    if (this.current === loaded) this.current = undefined;
    this.#shared.attachments.remove(({ owner }) => owner === run.skill);
    if (isUnderWay(loaded)) this.paused.set(run.skill, run.id);
    if (started) this.#remember(run);
    if (this.#hasNewMemory) this.#sendMemories();
    this.#shared.emit({ kind: "recycled", skill: run.name });
  }

  /** The list moves to the end of the history, where the next recycling can replace it at little cost to the cache. */
  #sendMemories(): void {
    const { attachments } = this.#shared;
    attachments.remove(({ kind }) => kind === "memory");
    this.#hasNewMemory = false;
    if (this.memories.length === 0) return;
    attachments.add({ kind: "memory", text: ["Skills used earlier:", ...this.memories].join("\n- ") });
  }

  #remember(run: Run): void {
    const others = this.memories.filter((memory) => !memory.startsWith(`${run.name} paused`));
    const all = [...others, memoryOf(run)];
    this.#hasNewMemory = true;
    this.memories = all.slice(Math.max(0, all.length - this.#shared.workspace.settings.memories));
  }

  #draft(snapshot: Snapshot, { skill, files }: CachedSkill, task: string): Run {
    const { workspace, session, tools } = this.#shared;
    return newRun(workspace, snapshot, skill, files, { task, session, tools: tools.names });
  }

  #bodyOf({ cached, run }: LoadedSkill): string {
    const tools = this.#shared.tools.names;
    const lacking = run.plan.tools.filter(
      (tool) => cached.skill.fields.dependencies.includes(tool) && !tools.includes(tool),
    );
    return lacking.length > 0
      ? `${cached.text}\nIt depends on what is missing here: ${lacking.join(", ")}.`
      : cached.text;
  }

  /** A skill of one step names all of its references there, so the model picks among those itself. */
  #attachReferences({ run, cached }: LoadedSkill): void {
    const { attachments, workspace } = this.#shared;
    if (run.plan.steps.length === 1) return;
    for (const path of currentStep(run)?.references ?? []) {
      const content = cached.files.find((file) => file.path === path)?.content;
      if (!content || !isUtf8(content)) continue;
      if (attachments.all.some(({ owner, label }) => owner === run.skill && label === path)) continue;
      const page = pageOf(content.toString(), 0, workspace.settings.maxResultCharacters);
      const text = `## ${path}\n${page.text}`;
      if (page.nextOffset === undefined && estimateTokens(text) <= this.room) {
        attachments.add({ kind: "reference", owner: run.skill, label: path, text });
      }
    }
  }
}
