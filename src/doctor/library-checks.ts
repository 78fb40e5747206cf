import { dirname } from "node:path";
import { hasDatabase } from "../base/store/database-file.js";
import { someOf } from "../base/text.js";
import { DAY_MS } from "../base/time.js";
import { hookLogFile, readHookLog } from "../hosts/hook-log.js";
import { type LibraryCheck, NAMES_SHOWN } from "./check.js";
import { installedHosts } from "./installed-hosts.js";
import { routingChecks } from "./routing-checks.js";
import { usageChecks } from "./usage-checks.js";

export const unreadable: LibraryCheck = {
  id: "unreadable",
  title: "Skills that could not be loaded",
  gain: 100,
  run: async (_, { diagnostics }) => diagnostics.filter(({ severity }) => severity === "error"),
};

const loadingWarnings: LibraryCheck = {
  id: "loading",
  title: "Faults found while loading",
  gain: 10,
  async run(_, snapshot) {
    const names = new Map(snapshot.all().map(({ path, name }) => [path, name]));
    return snapshot.diagnostics
      .filter(({ severity }) => severity === "warning")
      .map((diagnostic) => ({ ...diagnostic, skill: names.get(dirname(diagnostic.path)) }));
  },
};

export const residentBudget: LibraryCheck = {
  id: "resident-budget",
  title: "Residents over their budget",
  gain: 20,
  async run({ settings }, snapshot) {
    const residents = snapshot.residents.map(snapshot.at);
    const tokens = residents.reduce((sum, profile) => sum + profile.tokens, 0);
    if (tokens <= settings.residentBudget) return [];
    const names = someOf(
      residents.map(({ name }) => name),
      NAMES_SHOWN,
    );
    const message = `${names} cost about ${tokens} tokens; residentBudget is ${settings.residentBudget}, so some are only pointed to.`;
    return [{ severity: "warning", message }];
  },
};

const lostChanges: LibraryCheck = {
  id: "lost-change",
  title: "Changes that an update undid",
  gain: 40,
  async run(workspace) {
    if (!hasDatabase(workspace)) return [];
    const { findLostChanges } = await import("../evolve/register/reoffer.js");
    return (await findLostChanges(workspace)).map(({ id, skill, summary }) => ({
      severity: "warning",
      skill,
      message: `Its installer's update undid proposal ${id} (${summary}). \`repertoire evolve\` offers it again.`,
    }));
  },
};

const RECENT_MS = 7 * DAY_MS;
const CAUSES_SHOWN = 10;

/** A hook hides its failures from the host, so this is where they show. */
const hookFailures: LibraryCheck = {
  id: "hook-log",
  title: "Problems in hooks, in the last week",
  gain: 20,
  async run({ home }) {
    const causes = new Map<string, { count: number; at: number; notice?: boolean }>();
    for (const { at, source, message, notice } of readHookLog(home).filter(({ at }) => Date.now() - at < RECENT_MS)) {
      const cause = `${source === "warm" ? "The warm process" : `The ${source} hook`}: ${message}`;
      causes.set(cause, { count: (causes.get(cause)?.count ?? 0) + 1, at, notice });
    }
    const latest = [...causes].sort(([, one], [, other]) => other.at - one.at).slice(0, CAUSES_SHOWN);
    return latest.map(([cause, { count, at, notice }]) => ({
      severity: notice ? "suggestion" : "warning",
      path: hookLogFile(home),
      message: `${cause} (${count === 1 ? "once, at" : `${count} times, last at`} ${new Date(at).toISOString()}; delete the log once it is fixed)`,
    }));
  },
};

// Among findings of one severity, those of earlier checks come first.

export const libraryChecks: readonly LibraryCheck[] = [
  unreadable,
  installedHosts,
  hookFailures,
  loadingWarnings,
  residentBudget,
  lostChanges,
  ...routingChecks,
  ...usageChecks,
];
