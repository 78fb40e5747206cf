import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import type { Routing } from "../../../load/routing.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { askWarmProcess } from "./ask.js";

/** A workspace that leaves routing to the warm process, if one is running and has this library open. It starts none. */
export function routedWarm(workspace: Workspace): Workspace {
  // Every bundle lies in the same folder.
  const dist = dirname(fileURLToPath(import.meta.url));
  const { home, cwd, variables, settings, router } = workspace;
  const caller = { home, cwd, skills: settings.skills, variables };
  return {
    ...workspace,
    router: {
      ...router,
      async route(request, options = {}) {
        const { answer } = await askWarmProcess(dist, { caller, request, options });
        return answer ? (JSON.parse(answer) as Routing) : router.route(request, options);
      },
    },
  };
}
