import { readInstallations } from "../../install/install-record.js";
import type { Workspace } from "../../workspace/workspace.js";

/** Whether this server stands beside hooks that route every prompt. */
export const isInstalled = ({ token, home }: Workspace): boolean =>
  !token && Object.keys(readInstallations(home)).length > 0;
