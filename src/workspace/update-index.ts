import { hasDatabase } from "../base/store/database-file.js";
import type { Workspace } from "./workspace.js";

/** Brings every index up to date, the router's copy of recorded outcomes included. */
export async function updateIndex(workspace: Workspace): Promise<{ skills: number; unreadable: number }> {
  if (hasDatabase(workspace)) {
    const store = await workspace.store();
    const { learnRouting } = await import("./learn-routing.js");
    await learnRouting({ ...workspace, store: async () => store }, []);
  }
  await workspace.router.index();
  const { size, diagnostics } = await workspace.catalog.current();
  return { skills: size, unreadable: diagnostics.filter(({ severity }) => severity === "error").length };
}
