import { openCatalog } from "../library/open-catalog.js";
import { drainJournal, type JournalEntry } from "../outcomes/journal.js";
import { prepareTask } from "../outcomes/prepare.js";
import { saveRequests } from "../outcomes/requests.js";
import type { Task } from "../outcomes/task.js";
import { saveTasks } from "../outcomes/tasks.js";
import { openRouter } from "../route/router.js";
import { type EnvironmentOptions, resolveEnvironment } from "../settings/environment.js";
import type { Store } from "../store/store.js";
import { messageOf } from "../support/errors.js";
import { attribute } from "./attribute.js";
import { RequestLog } from "./request-log.js";
import type { Workspace } from "./workspace.js";

export interface WorkspaceOptions extends EnvironmentOptions {
  /** The name recorded on changes to the library. Default: the system's user name. */
  readonly actor?: string;
}

/** Learns from tasks that were just stored. */
export type Learner = (workspace: Workspace, tasks: readonly Task[]) => Promise<void>;

/** Opens nothing until it is needed. */
export function openWorkspace(options: WorkspaceOptions = {}, learners: readonly Learner[] = []): Workspace {
  const environment = resolveEnvironment(options);
  const catalog = openCatalog(environment);
  const router = openRouter(environment, catalog);
  let opening: Promise<Store> | undefined;
  let draining: Promise<unknown> = Promise.resolve();
  const log = new RequestLog(environment, () => workspace.store());

  function connect(): Promise<Store> {
    opening ??= import("../store/open-store.js")
      .then(({ openStore }) => openStore(environment))
      .catch((error: unknown) => {
        opening = undefined;
        throw error;
      });
    return opening;
  }

  async function keep(store: Store, { requests, tasks }: JournalEntry): Promise<Task[]> {
    if (requests.length > 0) await saveRequests(store, requests);
    if (tasks.length === 0) return [];
    const attributed = await attribute(workspace, store, tasks);
    await saveTasks(store, attributed);
    // A learner may call anything, so the workspace that it sees hands out the store without draining again.
    const settled: Workspace = { ...workspace, store: async () => store };
    for (const learn of learners) {
      await learn(settled, attributed).catch((error: unknown) =>
        environment.notice(`The tasks are stored, but learning from them failed: ${messageOf(error)}`),
      );
    }
    return attributed;
  }

  const workspace: Workspace = {
    ...environment,
    catalog,
    router,
    actor: options.actor ?? environment.variables.USER ?? environment.variables.USERNAME ?? "local",
    async store() {
      const store = await connect();
      log.flush();
      const deliver = async (entry: JournalEntry): Promise<void> => void (await keep(store, entry));
      const drained = draining.then(() => drainJournal(environment.home, deliver, environment.notice));
      draining = drained.catch(() => undefined);
      await drained;
      return store;
    },
    noteRequest: (request) => log.add(request),
    record: async (tasks) => keep(await workspace.store(), { requests: [], tasks: tasks.map(prepareTask) }),
    async close() {
      await log.close();
      await draining;
      catalog.close();
      await router.close();
      await (await opening?.catch(() => undefined))?.destroy();
    },
  };
  return workspace;
}
