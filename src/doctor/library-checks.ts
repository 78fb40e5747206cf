import { dirname } from "node:path";
import { hasDatabase } from "../base/store/database-file.js";
import { someOf } from "../base/text.js";
import type { LibraryCheck } from "./check.js";
import { NAMES_SHOWN } from "./check.js";

export const unreadable: LibraryCheck = {
  id: "unreadable",
  title: "Skills that could not be loaded",
  gain: 100,
  run: async (_, { diagnostics }) => diagnostics.filter(({ severity }) => severity === "error"),
};

export const loadingWarnings: LibraryCheck = {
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

export const lostChanges: LibraryCheck = {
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
