import type { Text } from "../base/messages/message.js";
import { loggedGround } from "../load/verdicts.js";
import { skillsWith } from "../records/choices.js";
import { countRequests, type RequestFilter, recentRequests } from "../records/requests.js";
import type { Reason } from "../records/task.js";
import { findTasks } from "../records/tasks.js";
import { markFinder, type Ruling } from "../teach/mark.js";
import type { Workspace } from "../workspace/workspace.js";

export interface LogOptions extends RequestFilter {
  /** By its name. */
  readonly skill?: string;
  readonly limit: number;
}

/** One request, and what it got. Skills stand by their names. */
export interface LoggedRequest {
  readonly id: string;
  readonly at: number;
  /** Empty if its text was not kept. */
  readonly request: string;
  readonly source: string;
  readonly session?: string;
  /** What the model had whole for it, and what it was offered in a line. */
  readonly loaded: readonly string[];
  readonly offered: readonly string[];
  /** What the agent then loaded by itself, offered or not. */
  readonly taken: readonly string[];
  /** The offers that it passed over. */
  readonly passed: readonly string[];
  /** What was added to the context for it. */
  readonly tokens: number;
  /** Why routing chose each skill. */
  readonly reasons: readonly (Omit<Reason, "verdict"> & { readonly verdict?: Text })[];
  /** What a person has said that it should load. */
  readonly mark?: Ruling;
}

/** Newest first. */
export async function readLog(
  workspace: Workspace,
  { limit, skill, ...others }: LogOptions,
): Promise<{ requests: LoggedRequest[]; total: number }> {
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  const filter = { ...others, skill: skill === undefined ? undefined : snapshot.get(skill).key };
  const logged = await recentRequests(store, limit, filter);
  const tasks = await findTasks(store, { ids: logged.map(({ id }) => id) });
  const choices = new Map(tasks.map((task) => [task.id, task.choices]));
  const markOn = await markFinder(workspace);
  const nameOf = (key: string): string => snapshot.withKey(key)?.name ?? key;

  const requests = logged.map(
    ({ id, at, request, source, session, loaded, offered = [], tokens = 0, reasons = [] }) => {
      const [taken, passed] = [skillsWith(choices.get(id), "taken"), skillsWith(choices.get(id), "passed")];
      const got = {
        loaded: loaded.map(nameOf),
        offered: offered.map(nameOf),
        taken: taken.map(nameOf),
        passed: passed.map(nameOf),
        reasons: reasons.map(({ verdict, ...reason }) => ({ ...reason, verdict: verdict && loggedGround(verdict) })),
      };
      return { id, at, request, source, session, ...got, tokens, mark: markOn(request) };
    },
  );
  return { requests, total: await countRequests(store, filter) };
}
