import { isUtf8 } from "node:buffer";
import { estimateTokens } from "../../base/tokens.js";
import type { SkillProfile, Snapshot } from "../../library/catalog.js";
import { withDependencies } from "../../library/dependencies.js";
import { fit } from "../../load/context/fit.js";
import { skillKey } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { newRun, pinSkill } from "../pinned-skill.js";
import { pageOf } from "../references.js";
import { nextText } from "../resume-text.js";
import { currentStep, type Run } from "../run.js";
import { findRun } from "../stored-runs.js";
import type { Attachments } from "./attachments.js";
import type { ConversationEvent } from "./events.js";
import type { Fetched, Shelf } from "./shelf.js";
import { memoryOf, opening, standIn } from "./wording.js";

/** A skill that is in the model's context. */
export interface Held {
  readonly fetched: Fetched;
  run: Run;
  /** A run is stored only once the model acts on it, so a skill that was merely offered gets no credit or blame. */
  started: boolean;
  /** How many requests in a row have not chosen it. */
  idle: number;
}

export interface Surroundings {
  readonly workspace: Workspace;
  readonly session: string;
  readonly shelf: Shelf;
  readonly attachments: Attachments;
  /** The names of the agent's tools. */
  readonly tools: () => readonly string[];
  readonly emit: (event: ConversationEvent) => void;
}

export const isUnderWay = ({ started, run }: Held): boolean => started && run.status === "active";

/** The skills that the model has before it: which come, which stay and which leave a memory. */
export class WorkingSet {
  /** By key. */
  readonly held = new Map<string, Held>();
  /** The ids of unfinished runs whose skills have left, by key. */
  readonly paused = new Map<string, string>();
  /** The skill whose step decides which tools are open. */
  current: Held | undefined;
  memories: string[] = [];
  /** What the instructions already hold: the residents' keys, and their cost. */
  residents: { readonly keys: readonly string[]; readonly tokens: number } = { keys: [], tokens: 0 };
  #hasNewMemory = false;
  readonly #around: Surroundings;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  /** The tokens left in the budget. */
  get room(): number {
    return this.#around.workspace.settings.budget - this.residents.tokens - this.#around.attachments.tokens;
  }

  find(name: string): Held | undefined {
    return this.held.get(skillKey(name));
  }

  /** Sends what it can of these skills and their dependencies. Those already held are not sent again. */
  async bring(snapshot: Snapshot, profiles: readonly SkillProfile[], task: string): Promise<void> {
    const wanted = withDependencies(snapshot, profiles).skills;
    for (const profile of wanted) {
      if (this.held.has(profile.key)) continue;
      const held = await this.hold(snapshot, profile, task, this.paused.get(profile.key));
      if (held) this.#around.emit({ kind: "loaded", skill: profile.name });
    }
    this.send(wanted.flatMap(({ key }) => this.held.get(key) ?? []));
  }

  /** Takes a skill up, at the version and step of the run `id` if that is stored. It sends nothing. */
  async hold(snapshot: Snapshot, profile: SkillProfile, task: string, id?: string): Promise<Held | undefined> {
    const { workspace, shelf } = this.#around;
    const stored = id === undefined ? undefined : await findRun(await workspace.store(), id);
    const fetched = stored ? await shelf.takeVersion(profile, stored.version) : shelf.take(profile);
    if (!fetched) return undefined;
    const run = stored ?? this.#draft(snapshot, fetched, task);
    const held = { fetched, run: { ...run, id: id ?? run.id }, started: stored !== undefined, idle: 0 };
    this.paused.delete(profile.key);
    this.held.set(profile.key, held);
    return held;
  }

  /** Gives a held skill a fresh run, for a new task. Its text stays where it is. */
  restart(snapshot: Snapshot, held: Held, task: string): void {
    if (held.started) this.#remember(held.run);
    held.run = this.#draft(snapshot, held.fetched, task);
    held.started = false;
  }

  /** Attaches each body that the model lacks, or a stand-in where the budget has no room for it. */
  send(skills: readonly Held[]): void {
    const { attachments } = this.#around;
    const lacking = skills.filter((held) => !this.isWhole(held));
    attachments.remove(({ kind, owner }) => kind === "body" && lacking.some(({ run }) => run.skill === owner));
    const offers = lacking.map((held) => ({
      pointer: standIn(held.run.name, held.fetched.skill.fields.description),
      whole: () => this.#bodyOf(held),
    }));
    for (const [index, { form, text }] of fit(offers, [{ limit: this.room, measure: estimateTokens }]).entries()) {
      if (text) attachments.add({ kind: "body", owner: lacking[index]!.run.skill, label: form, text });
    }
  }

  isWhole({ run: { skill } }: Held): boolean {
    return (
      this.residents.keys.includes(skill) ||
      this.#around.attachments.all.some(
        ({ kind, owner, label }) => kind === "body" && owner === skill && label === "whole",
      )
    );
  }

  /** Tells the model where a skill stands. */
  announce(held: Held): void {
    const { attachments } = this.#around;
    const owner = held.run.skill;
    attachments.remove((earlier) => earlier.kind === "note" && earlier.owner === owner && !earlier.anchor);
    attachments.add({ kind: "note", owner, text: opening(held.run, held.started, this.isWhole(held)) });
    this.#attachReferences(held);
  }

  /** Hands over what the step that has just opened needs. */
  supplyStep(held: Held): void {
    const { attachments } = this.#around;
    const owner = held.run.skill;
    if (!this.isWhole(held)) attachments.add({ kind: "note", owner, text: nextText(held.run) });
    this.#attachReferences(held);
  }

  /** Takes a skill's text out of the context. A run that was started leaves a memory. */
  recycle(held: Held): void {
    const { run, started } = held;
    this.held.delete(run.skill);
    if (this.current === held) this.current = undefined;
    this.#around.attachments.remove(({ owner }) => owner === run.skill);
    if (isUnderWay(held)) this.paused.set(run.skill, run.id);
    if (started) this.#remember(run);
    if (this.#hasNewMemory) this.sendMemories();
    this.#around.emit({ kind: "recycled", skill: run.name });
  }

  /** The list moves to the end of the history, where the next recycling can replace it at little cost to the cache. */
  sendMemories(): void {
    const { attachments } = this.#around;
    attachments.remove(({ kind }) => kind === "memory");
    this.#hasNewMemory = false;
    if (this.memories.length === 0) return;
    attachments.add({ kind: "memory", text: ["Skills used earlier:", ...this.memories].join("\n- ") });
  }

  #remember(run: Run): void {
    const others = this.memories.filter((memory) => !memory.startsWith(`${run.name} paused`));
    const all = [...others, memoryOf(run)];
    this.#hasNewMemory = true;
    this.memories = all.slice(Math.max(0, all.length - this.#around.workspace.settings.memories));
  }

  #draft(snapshot: Snapshot, { skill, files }: Fetched, task: string): Run {
    const { workspace, session, tools } = this.#around;
    return newRun(workspace, pinSkill(skill, files, snapshot, tools()), { task, session });
  }

  #bodyOf({ fetched, run }: Held): string {
    const tools = this.#around.tools();
    const lacking = run.plan.tools.filter(
      (tool) => fetched.skill.fields.dependencies.includes(tool) && !tools.includes(tool),
    );
    return lacking.length > 0
      ? `${fetched.text}\nIt depends on what is missing here: ${lacking.join(", ")}.`
      : fetched.text;
  }

  /** A skill of one step names all of its references there, so the model picks among those itself. */
  #attachReferences({ run, fetched }: Held): void {
    const { attachments, workspace } = this.#around;
    if (run.plan.steps.length === 1) return;
    for (const path of currentStep(run)?.references ?? []) {
      const content = fetched.files.find((file) => file.path === path)?.content;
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
