import { setTimeout as sleep } from "node:timers/promises";
import { resolveEnvironment } from "../../../base/settings/environment.js";
import type { Settings } from "../../../base/settings/settings.js";
import { logHookProblem } from "../../../hosts/hook-log.js";
import { hosts } from "../../../hosts/registry.js";
import { open } from "../../../operations/open.js";
import type { WorkspaceOptions } from "../../../workspace/open-workspace.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { variablesMatching } from "./address.js";
import type { Caller } from "./ask.js";

export interface Opened {
  readonly workspace: Workspace;
  /** Settles, and never fails, once the indexes and the model are loaded. */
  readonly heated: Promise<void>;
  hot: boolean;
}

const HOST_VARIABLES = hosts.flatMap(({ variables = [] }) => variables).join("|");
/** The environment variables that bear on which library a caller means, and in which language it is told of it. */
export const LIBRARY_VARIABLES = `^(?:REPERTOIRE_.*|XDG_.+_HOME|HOME|USERPROFILE|LANG|LANGUAGE|LC_ALL|LC_MESSAGES|${HOST_VARIABLES})$`;

const WARM_UP = ["warm up the index", "预热索引", "and the model"];
const CLOSE_AFTER_MS = 60_000;

/** The workspaces of the latest callers. */
export class Workspaces {
  readonly #opened = new Map<string, Opened>();
  readonly #ownVariables = variablesMatching(`^(?!${LIBRARY_VARIABLES})`, process.env);

  /** Settings and trust are read each time, so a change to them counts from the next prompt. */
  #resolve({ home, skills, cwd, variables }: Caller): { key: string; options: WorkspaceOptions; settings: Settings } {
    const options = { home, skills, cwd, variables: { ...this.#ownVariables, ...variables } };
    const { settings, trusted, project } = resolveEnvironment(options);
    const discoveredFrom = settings.skills.length > 0 ? project : cwd;
    return { key: JSON.stringify([discoveredFrom, project, trusted, variables, settings]), options, settings };
  }

  find(caller: Caller): Opened | undefined {
    return this.#opened.get(this.#resolve(caller).key);
  }

  /** Opens the caller's workspace if need be, and closes the least recent. Undefined if its settings want no warm process. */
  at(caller: Caller): Opened | undefined {
    const { key, options, settings } = this.#resolve(caller);
    if (!settings.warmProcess) return undefined;
    const onNotice = (message: string): void => logHookProblem(caller.home, "warm", message, { notice: true });
    const opened = this.#opened.get(key) ?? heat(open({ ...options, onNotice }));
    this.#opened.delete(key);
    this.#opened.set(key, opened);
    for (const [oldKey, { workspace }] of [...this.#opened].slice(0, -settings.warmProjects)) {
      this.#opened.delete(oldKey);
      // A request may still be using it.
      void sleep(CLOSE_AFTER_MS).then(() => workspace.close());
    }
    return opened;
  }
}

function heat(workspace: Workspace): Opened {
  const load = async (): Promise<void> => {
    try {
      // These load the indexes and the model, and start watching the files. Skills that have no vectors yet get them
      // from a process of low priority, so this one stays free to answer.
      for (const request of WARM_UP) await workspace.router.route(request, { rerank: false });
    } catch (error) {
      logHookProblem(workspace.home, "warm", error);
    }
    opened.hot = true;
  };
  const opened: Opened = { workspace, hot: false, heated: Promise.resolve().then(load) };
  return opened;
}
