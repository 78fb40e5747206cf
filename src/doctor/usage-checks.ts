import { groupBy } from "../base/collections.js";
import type { Store } from "../base/store/store.js";
import { counted, quoted } from "../base/text.js";
import { findTranscripts } from "../hosts/transcripts/find-transcripts.js";
import { withCheckpoints } from "../records/import/checkpoints.js";
import { HOST_SOURCES } from "../records/sessions.js";
import type { LibraryCheck } from "./check.js";

const EXAMPLES = 2;

const notImported: LibraryCheck = {
  id: "not-imported",
  title: "Transcripts to learn from",
  async run(workspace) {
    // A library that was named outright need not be the one that the hosts use.
    const files = workspace.settings.skills.length > 0 ? [] : findTranscripts(workspace);
    if (files.length === 0) return [];
    for await (const { checkpoint } of withCheckpoints(await workspace.store(), files)) if (checkpoint) return [];
    const message =
      "`repertoire import` reads your agents' transcripts, to tell which skills go unused or were passed over.";
    return [{ severity: "suggestion", message }];
  },
};

const passedOver: LibraryCheck = {
  id: "passed-over",
  title: "Skills that fit a request and were passed over",
  async run(workspace, snapshot) {
    const bySkill = groupBy(await passedOverRequests(await workspace.store()), ({ skill }) => skill);
    return [...bySkill]
      .sort(([, one], [, other]) => other.length - one.length)
      .flatMap(([key, rows]) => {
        const texts = rows.map(({ request }) => request);
        const profile = snapshot.find(key);
        const examples = [...new Set(texts)].slice(0, EXAMPLES).map(quoted);
        const message = `It fits ${counted(texts.length, "request")} that the agent answered without it, such as ${examples.join(" and ")}.`;
        return profile ? [{ severity: "suggestion" as const, skill: profile.name, path: profile.file, message }] : [];
      });
  },
};

/** Turns that used no skill although routing finds one, which their conversation had not loaded by then either. */
function passedOverRequests(store: Store): Promise<{ skill: string; request: string }[]> {
  const seen = store.selectFrom("task_skills as seen").select("seen.skill").where("seen.inferred", "=", 0);
  return store
    .selectFrom("task_skills as fitting")
    .innerJoin("tasks", "tasks.id", "fitting.task_id")
    .select(({ fn, lit }) => ["fitting.skill", fn<string>("substr", ["tasks.task", lit(1), lit(200)]).as("request")])
    .where("fitting.inferred", "=", 1)
    .where("tasks.source", "in", HOST_SOURCES)
    .where("tasks.task", "!=", "")
    .where(({ not, exists, ref }) => not(exists(seen.where("seen.task_id", "=", ref("tasks.id")))))
    .where(({ not, exists, ref }) =>
      not(
        exists(
          seen
            .innerJoin("tasks as earlier", "earlier.id", "seen.task_id")
            .where("earlier.session", "=", ref("tasks.session"))
            .where("earlier.at", "<", ref("tasks.at"))
            .where("seen.skill", "=", ref("fitting.skill")),
        ),
      ),
    )
    .orderBy("tasks.at", "desc")
    .execute();
}

const neverUsed: LibraryCheck = {
  id: "never-used",
  title: "Skills that were never used",
  async run(workspace, snapshot) {
    const store = await workspace.store();
    const { turns } = await store
      .selectFrom("tasks")
      .select(({ fn }) => fn.countAll().as("turns"))
      .where("source", "in", HOST_SOURCES)
      .executeTakeFirstOrThrow();
    if (Number(turns) === 0) return [];
    const uses = await store
      .selectFrom("request_skills")
      .select("skill")
      .union(store.selectFrom("task_skills").select("skill").where("inferred", "=", 0))
      .execute();
    const used = new Set(uses.map(({ skill }) => snapshot.find(skill)?.key));
    const message = `Not used in the ${counted(Number(turns), "request")} recorded from your agents.`;
    return snapshot
      .all()
      .filter(({ key, resident }) => !used.has(key) && !resident)
      .map(({ name, file }) => ({ severity: "suggestion", skill: name, path: file, message }));
  },
};

/** What the hosts' own conversations say about the library. */
export const usageChecks: readonly LibraryCheck[] = [notImported, passedOver, neverUsed];
