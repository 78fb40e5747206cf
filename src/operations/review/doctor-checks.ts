import { existsSync } from "node:fs";
import { join } from "node:path";
import type { LibraryCheck } from "../authoring/doctor/check.js";

export const lostChanges: LibraryCheck = {
  id: "lost-change",
  title: "Changes that an update undid",
  async run(workspace) {
    if (!workspace.settings.database && !existsSync(join(workspace.home, "repertoire.db"))) return [];
    const { findLostChanges } = await import("../../evolve/register/reoffer.js");
    return (await findLostChanges(workspace)).map(({ id, skill, summary }) => ({
      severity: "warning",
      skill,
      message: `Its installer's update undid proposal ${id} (${summary}). \`repertoire evolve\` offers it again.`,
    }));
  },
};
