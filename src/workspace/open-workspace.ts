import { textOf } from "../base/errors.js";
import { Mutex } from "../base/mutex.js";
import { type EnvironmentOptions, resolveEnvironment } from "../base/settings/environment.js";
import { isWithoutDatabase } from "../base/store/database-file.js";
import type { Store } from "../base/store/store.js";
import { HOUR_MS } from "../base/time.js";
import type { Catalog, Snapshot } from "../library/catalog.js";
import { openCatalog } from "../library/open-catalog.js";
import { sharesLibrary } from "../library/team/membership.js";
import { filesIn } from "../load/intent/project.js";
import { openRouter } from "../load/router.js";
import type { Router } from "../load/routing.js";
import { drainJournal, type JournalEntry } from "../records/journal.js";
import { prepareTask } from "../records/prepare.js";
import { saveRequests } from "../records/requests.js";
import type { Task } from "../records/task.js";
import { saveTasks } from "../records/tasks.js";
import { keyName } from "../skill/skill.js";
import { attribute } from "./attribute.js";
import { messages } from "./open-messages.js";
import { RequestLog } from "./request-log.js";
import type { TeamLink, TeamLinker, Workspace } from "./workspace.js";

export interface WorkspaceOptions extends EnvironmentOptions {
  /** The name recorded on changes to the library. Default: the system's user name. */
  readonly actor?: string;
}

/** Learns from tasks that were just stored. */
export type Learner = (workspace: Workspace, tasks: readonly Task[]) => Promise<void>;

/** Maintenance that runs when the store opens and then hourly, before anything new enters it. */
export type Upkeep = (workspace: Workspace) => Promise<void>;

const UPKEEP_EVERY_MS = HOUR_MS;
const CHARACTERS_SEARCHED = 4_000;

/** Opens nothing until it is needed. */
export function openWorkspace(
  options: WorkspaceOptions = {},
  learners: readonly Learner[] = [],
  upkeep?: Upkeep,
  linkToTeam?: TeamLinker,
): Workspace {
  const environment = resolveEnvironment({ ...options, onNotice: (message) => options.onNotice?.(keyName(message)) });
  const files = openCatalog(environment);
  const catalog: Catalog = { ...files, current: () => (team ? team.ready().then(files.current) : files.current()) };
  const router = followingFiles(openRouter(environment, catalog), catalog);
  let opening: Promise<Store> | undefined;
  const drains = new Mutex();
  let upkeepDue = 0;
  let lacksDatabase = false;
  let followed: Snapshot | undefined;
  const log = new RequestLog(environment, () => workspace.store());

  function connect(): Promise<Store> {
    opening ??= import("../base/store/open-store.js")
      .then(({ openStore }) => {
        lacksDatabase = false;
        return openStore(environment);
      })
      .catch((error: unknown) => {
        opening = undefined;
        lacksDatabase = isWithoutDatabase(error);
        throw error;
      });
    return opening;
  }

  /** A learner may call anything, so the workspace that it sees uses the store without draining again. */
  function usingStore(store: Store): Workspace {
    const record: Workspace["record"] = (tasks) => save(store, { requests: [], tasks: tasks.map(prepareTask) });
    return { ...workspace, store: async () => store, record };
  }

  async function runUpkeep(store: Store): Promise<void> {
    if (!upkeep || Date.now() < upkeepDue) return;
    upkeepDue = Date.now() + UPKEEP_EVERY_MS;
    await upkeep(usingStore(store)).catch((error: unknown) =>
      environment.notice(messages.upkeepFailed({ problem: textOf(error) })),
    );
  }

  /** A shared library has no projects, and its skills are renamed by a push. */
  async function follow(store: Store): Promise<void> {
    // Whoever needs the library reports why it cannot be read.
    const snapshot = sharesLibrary(environment) ? undefined : await files.current().catch(() => undefined);
    if (!snapshot || snapshot === followed) return;
    followed = snapshot;
    await (await import("./follow-skills.js")).followSkills(usingStore(store), snapshot);
  }

  async function save(store: Store, { requests, tasks }: JournalEntry, hasKeys = false): Promise<Task[]> {
    if (requests.length > 0) await saveRequests(store, requests);
    team?.kept?.({ requests, tasks: [] });
    if (tasks.length === 0) return [];
    const attributed = await attribute(workspace, store, tasks, hasKeys);
    await saveTasks(store, attributed);
    team?.kept?.({ requests: [], tasks: attributed });
    for (const learn of learners) {
      await learn(usingStore(store), attributed).catch((error: unknown) =>
        environment.notice(messages.learningFailed({ problem: textOf(error) })),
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
      const deliver = async (entry: JournalEntry): Promise<void> => void (await save(store, entry, true));
      await drains.run(async () => {
        await runUpkeep(store);
        await drainJournal(environment.home, deliver, environment.notice);
        await follow(store).catch((error: unknown) =>
          environment.notice(messages.notFollowed({ problem: textOf(error) })),
        );
      });
      return store;
    },
    noteRequest(request) {
      // Nothing would ever empty the journal.
      if (!lacksDatabase) log.add(request);
    },
    record: async (tasks) => usingStore(await workspace.store()).record(tasks),
    async close() {
      await log.close();
      await team?.close();
      await drains.finished();
      catalog.close();
      await router.close();
      await (await opening?.catch(() => undefined))?.destroy();
    },
  };
  const team: TeamLink | undefined = linkToTeam?.(workspace, { ...workspace, catalog: files, store: connect });
  return workspace;
}

/** A router that first lets the catalog find the skills that lie near a request's files. */
function followingFiles(router: Router, catalog: Catalog): Router {
  return {
    ...router,
    route(request, options) {
      catalog.lookNear([...filesIn(String(request).slice(0, CHARACTERS_SEARCHED)), ...(options?.files ?? [])]);
      return router.route(request, options);
    },
  };
}
