import { z } from "zod";
import { hasDatabase } from "../../base/store/database-file.js";
import { defineOperation } from "../operation.js";
import { listSkills } from "./list-skills.js";

const list = defineOperation({
  name: "list",
  summary: "List the skills, and the files that could not be read.",
  role: "agent",
  input: z.object({}),
  run: listSkills,
});

export const index = defineOperation({
  name: "index",
  summary: "Bring the whole index up to date.",
  role: "admin",
  input: z.object({}),
  async run(workspace) {
    // Also brings what routing remembers of outcomes level with the store.
    if (hasDatabase(workspace)) {
      const store = await workspace.store();
      const { learnRouting } = await import("../../workspace/learn-routing.js");
      await learnRouting({ ...workspace, store: async () => store }, []);
    }
    await workspace.router.index();
    const { size, diagnostics } = await workspace.catalog.current();
    return { skills: size, unreadable: diagnostics.filter(({ severity }) => severity === "error").length };
  },
});

export const libraryOperations = [list, index];
