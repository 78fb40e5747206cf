import { hasDatabase } from "../base/store/database-file.js";
import type { LibraryCheck } from "./check.js";

export const lostChanges: LibraryCheck = {
  id: "lost-change",
  title: "Changes that an update undid",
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
