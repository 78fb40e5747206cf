import type { Settings } from "../../base/settings/settings.js";
import type { Router } from "../../load/routing.js";
import type { Workspace } from "../../workspace/workspace.js";
import { currentStep, type PlannedStep, type Run } from "../run.js";
import type { ToolDescription } from "../tool.js";
import { CONTROL_TOOL, SCRIPT_TOOL } from "./wording.js";

/** In a long conversation, the list changes for a request only if it lacks one of this many best tools. */
const BEST_NEEDED = 3;
/** A follow-up seldom describes the tool that it needs again. */
const CALLED_KEPT = 2;

const unique = (...lists: (readonly string[])[]): string[] => [...new Set(lists.flat())];

/** Which of the agent's tools may be called now, and which the model is shown. The control tool is apart from both. */
export class ToolList {
  /** Every tool, in the agent's order. */
  names: readonly string[] = [];
  listed: readonly string[] = [];
  /** What the model asked for during this step, newest first. */
  requested: readonly string[] = [];
  /** The tools that ran last, newest first. */
  called: readonly string[] = [];
  #descriptions: readonly ToolDescription[] = [];
  #ranking: { readonly task: string; readonly names: string[] } | undefined;
  readonly #settings: Settings;
  readonly #router: Router;
  readonly #alwaysOpen: readonly string[];

  constructor({ settings, router }: Workspace, alwaysOpen: readonly string[] = []) {
    this.#settings = settings;
    this.#router = router;
    this.#alwaysOpen = alwaysOpen;
  }

  declare(tools: readonly ToolDescription[]): void {
    const known = this.#descriptions;
    if (tools.length === known.length && tools.every(({ name }, index) => name === known[index]!.name)) return;
    this.#descriptions = tools;
    this.names = tools.map(({ name }) => name);
    this.#ranking = undefined;
  }

  noteCall(name: string): void {
    this.called = unique([name], this.called).slice(0, CALLED_KEPT);
  }

  /**
   * Chooses what to show. Any change to the list voids a provider's whole prompt cache, so once `tokens` of
   * conversation make that dear, it changes only when it lacks an open tool, and then makes room for later steps too.
   */
  async update(run: Run | undefined, task: string, tokens: number): Promise<readonly string[]> {
    const { maxTools, toolSwapTokens } = this.#settings;
    const gate = this.#gateOf(run);
    const cheap = tokens <= toolSwapTokens;
    const ranked = await this.#rankedFor(task);
    const best = unique(ranked.slice(0, BEST_NEEDED), this.called);
    const needed = gate ?? this.#limited(this.#wanted(run), best, cheap ? ranked : []);
    const kept = this.#limited(this.listed);
    const later = run?.plan.steps.slice(run.step).flatMap((step) => this.#toolsOf(step)) ?? [];

    let listed: readonly string[];
    if (gate && cheap) listed = gate;
    else if (needed.every((name) => kept.includes(name))) listed = gate ? kept : this.#limited(kept, this.names);
    else listed = this.#limited(needed, later, best, ranked, kept, this.names);
    this.listed = this.names.filter((name) => listed.includes(name)).slice(0, maxTools);
    return this.listed;
  }

  /** The tools that may be called now. */
  open(run: Run | undefined): string[] {
    return this.#gateOf(run) ?? unique(this.listed, this.#limited(this.#wanted(run)));
  }

  /** Why a tool may not be called now, and what to do about it. Undefined if it may. */
  refusal(name: string, run: Run | undefined): string | undefined {
    const open = this.open(run);
    if (open.includes(name)) return undefined;
    if (!this.names.includes(name))
      return `There is no tool "${name}". The open tools are: ${[...open, CONTROL_TOOL].join(", ")}.`;
    const ask = `call ${CONTROL_TOOL} with action "open_tool", name "${name}" and your reason as the note.`;
    if (!run || !this.#gateOf(run)) return `${name} is not open, and was not run. To use it, ${ask}`;
    const opens = run.plan.steps.slice(run.step).find((step) => this.#toolsOf(step).includes(name));
    const when = opens ? `It opens at step ${opens.number}. ` : "";
    return `${name} is not open at step ${run.step}, and was not run. ${when}If step ${run.step} is done, record it with ${CONTROL_TOOL}, action "advance". If you need the tool for this step, ${ask}`;
  }

  /** The tools that suit a text, best first. */
  matching(text: string): Promise<string[]> {
    return this.#router.rankTools(text, this.#descriptions);
  }

  /** Once for a task, and not at all where every tool has a place. */
  async #rankedFor(task: string): Promise<string[]> {
    if (this.names.length <= this.#settings.maxTools) return [];
    if (this.#ranking?.task !== task) this.#ranking = { task, names: await this.matching(task) };
    return this.#ranking.names;
  }

  /** The only tools that are open. Undefined where the step names none of the agent's, and so is not gated. */
  #gateOf(run: Run | undefined): string[] | undefined {
    const step = run?.status === "active" ? currentStep(run) : undefined;
    if (!step?.tools.some((name) => this.names.includes(name))) return undefined;
    return this.#limited(this.requested, this.#alwaysOpen, this.#toolsOf(step));
  }

  #wanted(run: Run | undefined): string[] {
    const step = run && currentStep(run);
    return unique(this.requested, this.#alwaysOpen, step ? this.#toolsOf(step) : [], run?.plan.tools ?? []);
  }

  #toolsOf({ tools, scripts }: PlannedStep): readonly string[] {
    return scripts.length > 0 ? [...tools, SCRIPT_TOOL] : tools;
  }

  #limited(...lists: (readonly string[])[]): string[] {
    const existing = new Set(this.names);
    return unique(...lists)
      .filter((name) => existing.has(name))
      .slice(0, this.#settings.maxTools);
  }
}
