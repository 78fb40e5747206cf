import { dirname } from "node:path";
import { firstOf } from "../base/messages/catalogue.js";
import type { Text } from "../base/messages/message.js";
import { hasDatabase } from "../base/store/database-file.js";
import { DAY_MS } from "../base/time.js";
import { hookLogFile, readHookLog } from "../hosts/hook-log.js";
import { embedderProblems } from "../models/embedding-model.js";
import { type LibraryCheck, NAMES_SHOWN } from "./check.js";
import { installedHosts } from "./installed-hosts.js";
import { messages } from "./messages.js";
import { routingChecks } from "./routing-checks.js";
import { usageChecks } from "./usage-checks.js";

export const unreadable: LibraryCheck = {
  id: "unreadable",
  title: messages.unreadableTitle(),
  gain: 100,
  run: async (_, { diagnostics }) => diagnostics.filter(({ severity }) => severity === "error"),
};

const loadingWarnings: LibraryCheck = {
  id: "loading",
  title: messages.loadingTitle(),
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
  title: messages.residentsTitle(),
  gain: 20,
  async run({ settings }, snapshot) {
    const residents = snapshot.residents.map(snapshot.at);
    const tokens = residents.reduce((sum, profile) => sum + profile.tokens, 0);
    if (tokens <= settings.residentBudget) return [];
    const names = firstOf(
      residents.map(({ name }) => name),
      NAMES_SHOWN,
    );
    const message = messages.residents({ skills: names, tokens, limit: settings.residentBudget });
    return [{ severity: "warning", message }];
  },
};

const embedder: LibraryCheck = {
  id: "embedder",
  title: messages.embedderTitle(),
  gain: 30,
  run: async (workspace) => (await embedderProblems(workspace)).map((message) => ({ severity: "warning", message })),
};

const lostChanges: LibraryCheck = {
  id: "lost-change",
  title: messages.lostChangeTitle(),
  gain: 40,
  async run(workspace) {
    if (!hasDatabase(workspace)) return [];
    const { findLostChanges } = await import("../evolve/register/reoffer.js");
    return (await findLostChanges(workspace)).map(({ id, skill, summary }) => ({
      severity: "warning",
      skill,
      message: messages.lostChange({ proposal: id, summary }),
    }));
  },
};

const RECENT_MS = 7 * DAY_MS;
const CAUSES_SHOWN = 10;

/** A hook hides its failures from the host, so this is where they show. */
const hookFailures: LibraryCheck = {
  id: "hook-log",
  title: messages.hookLogTitle(),
  gain: 20,
  async run({ home }) {
    const causes = new Map<string, { cause: Text; count: number; at: number; notice?: boolean }>();
    for (const { at, source, message, notice } of readHookLog(home).filter(({ at }) => Date.now() - at < RECENT_MS)) {
      const cause =
        source === "warm"
          ? messages.warmProblem({ problem: message })
          : messages.hookProblem({ host: source, problem: message });
      causes.set(cause.en, { cause, count: (causes.get(cause.en)?.count ?? 0) + 1, at, notice });
    }
    const latest = [...causes.values()].sort((one, other) => other.at - one.at).slice(0, CAUSES_SHOWN);
    return latest.map(({ cause, count, at, notice }) => ({
      severity: notice ? "suggestion" : "warning",
      path: hookLogFile(home),
      message: messages[count === 1 ? "loggedOnce" : "loggedOften"]({ cause, count, time: new Date(at).toISOString() }),
    }));
  },
};

// Among findings of one severity, those of earlier checks come first.

export const libraryChecks: readonly LibraryCheck[] = [
  unreadable,
  installedHosts,
  hookFailures,
  embedder,
  loadingWarnings,
  residentBudget,
  lostChanges,
  ...routingChecks,
  ...usageChecks,
];
