import { textOf } from "../../base/errors.js";
import { isWithoutDatabase } from "../../base/store/database-file.js";
import { atomically, type Store } from "../../base/store/store.js";
import { noteChoices, skillsWith } from "../../records/choices.js";
import { writeJournal } from "../../records/journal.js";
import { prepareAction } from "../../records/prepare.js";
import type { Action, Choices, Task } from "../../records/task.js";
import { messages } from "../messages.js";
import { keepRun } from "../new-run.js";
import { afterChange, finish, type Transition } from "../progress.js";
import { currentStep, type Run, type Verdict } from "../run.js";
import { findRun, findRuns, type Moved, moveRun } from "../stored-runs.js";
import type { Shared } from "./context.js";
import { isUnderWay, type LoadedSkill } from "./working-set.js";

const ACTIONS_KEPT = 1_000;

/** Writes a conversation's progress and outcomes to the store. Where there can be none, it holds the progress itself. */
export class RunRecorder {
  /** The tool calls that no stored run has yet. */
  actions: Action[] = [];
  /** The outcomes of the runs that ended during this request. */
  ended: Task[] = [];
  /** The latest request, under the id that the log has for it, and what the model has done with its offers. */
  request: { readonly id: string; readonly task: string; readonly choices: Choices } | undefined;
  /** Each skill's latest run, by key, if there is no store. */
  unstored = new Map<string, Run>();
  #store: Store | undefined;
  readonly #shared: Shared;

  constructor(shared: Shared) {
    this.#shared = shared;
  }

  /** Opens the store ahead of need. It is then kept, as asking the workspace again may index other records. */
  async open(): Promise<void> {
    const { workspace } = this.#shared;
    try {
      this.#store = await workspace.store();
    } catch (error) {
      if (!isWithoutDatabase(error)) throw error;
      workspace.notice(messages.notRecorded({ problem: textOf(error) }));
    }
  }

  async find(id: string): Promise<Run | undefined> {
    return this.#store ? findRun(this.#store, id) : [...this.unstored.values()].find((run) => run.id === id);
  }

  /** The session's unfinished runs, the latest first. */
  async unfinished(): Promise<Run[]> {
    return this.#store ? findRuns(this.#store, { session: this.#shared.session, status: "active" }) : [];
  }

  note(action: Action): void {
    if (this.actions.length < ACTIONS_KEPT) this.actions.push(prepareAction(action));
  }

  /** Notes that the model loaded a skill by itself. */
  noteTaken(key: string): void {
    this.request &&= { ...this.request, choices: { ...this.request.choices, [key]: "taken" } };
  }

  async start(loaded: LoadedSkill): Promise<void> {
    if (loaded.started) return;
    await keepRun(this.#store ?? (await this.#shared.workspace.store()), loaded.run, loaded.cached.files);
    loaded.started = true;
  }

  /** Returns false for a retry. */
  async move(loaded: LoadedSkill, move: Transition): Promise<boolean> {
    const { workspace, emit } = this.#shared;
    // A wrong move must not start a run.
    if (!loaded.started && !move(loaded.run, workspace.settings)) return false;
    const before = loaded.run;
    const { run, changed, task } = this.#store
      ? await this.#moveStored(this.#store, loaded, move)
      : this.#moveUnstored(before, move);
    loaded.run = run;
    loaded.started = true;
    if (changed) this.actions = [];
    const about = { skill: run.name, run: run.id };
    if (task) {
      this.ended.push(task);
      // Learning may embed text, so it is left to whoever next opens the store.
      try {
        writeJournal(workspace.home, { tasks: [task] });
      } catch (error) {
        workspace.notice(messages.notLearnt({ problem: textOf(error) }));
      }
    }
    if (changed && run.status !== "active") {
      emit({ kind: "finished", ...about, status: run.status });
    } else if (run.step !== before.step) {
      emit({ kind: "step", ...about, step: run.step, total: run.plan.steps.length, title: currentStep(run)?.title });
    }
    return changed;
  }

  #moveStored(store: Store, loaded: LoadedSkill, move: Transition): Promise<Moved> {
    const before = loaded.run;
    const attempt = (seen: Run): Promise<Moved> =>
      atomically(store, async (transaction) => {
        if (!loaded.started) await keepRun(transaction, seen, loaded.cached.files);
        return moveRun(transaction, this.#shared.workspace.settings, seen, move, this.actions);
      });
    return attempt(before).catch(async (error: unknown) => {
      // Another process may have moved the run on.
      loaded.run = (await findRun(store, before.id)) ?? before;
      if (loaded.run.revision === before.revision) throw error;
      return attempt(loaded.run);
    });
  }

  #moveUnstored(before: Run, move: Transition): Moved {
    const change = move(before, this.#shared.workspace.settings);
    const run = change ? afterChange(before, change) : before;
    this.unstored.set(run.skill, run);
    return { run, changed: change !== undefined };
  }

  /** Ends a run whose steps are all done though nobody said how it went, and stores a paused one's last calls. */
  async settle(loaded: LoadedSkill): Promise<void> {
    if (!isUnderWay(loaded)) return;
    loaded.run = (await this.find(loaded.run.id)) ?? loaded.run;
    if (!isUnderWay(loaded)) return;
    if (!currentStep(loaded.run)) await this.move(loaded, finish({}));
    else if (this.actions.length > 0) await this.move(loaded, () => ({ fields: {} }));
  }

  /** Lets routing learn from the runs that have ended, and starts afresh for the next request. */
  async endRequest(): Promise<void> {
    const { workspace, session } = this.#shared;
    if (this.#store && Object.keys(this.request?.choices ?? {}).length > 0) {
      // A run that served the request has its own record.
      const ran = this.ended.flatMap(({ skills }) => skills.map(({ skill }) => skill));
      noteChoices(workspace, { ...this.request!, source: "agent", session }, ran);
    }
    if (this.ended.length > 0) await workspace.store();
    this.request = undefined;
    this.actions = [];
    this.ended = [];
  }

  /** Records the request's outcome. The caller's verdict replaces the model's own. */
  async conclude(task: string, skills: readonly LoadedSkill[], verdict: Verdict): Promise<void> {
    const { workspace, session } = this.#shared;
    const judged = [...this.ended];
    for (const loaded of skills.filter(isUnderWay)) await this.move(loaded, finish(verdict));
    const { success, failure } = verdict;
    const outcome = success ? "success" : success === false || failure !== undefined ? "failure" : "unknown";
    if (this.#store && this.ended.length === 0) {
      const { id, choices } = this.request ?? {};
      const taken = skillsWith(choices, "taken").map((skill) => ({ skill }));
      const done = { actions: this.actions, outcome, failure, source: "agent", session } as const;
      await workspace.record([{ id, task, skills: taken, choices, ...done }]);
      this.request = undefined;
    } else if (this.#store && judged.length > 0 && outcome !== "unknown") {
      await workspace.record(judged.map(({ environmental, ...earlier }) => ({ ...earlier, outcome, failure })));
    }
    await this.endRequest();
  }
}
