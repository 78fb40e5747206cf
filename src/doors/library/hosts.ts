import type { HostCheck } from "../../install/check-hosts.js";
import type { InstallOptions, InstallReport, UninstallOptions } from "../../install/install.js";
import { perform } from "../../operations/operation.js";
import type { Workspace } from "../../workspace/workspace.js";

const operations = (): Promise<typeof import("../../operations/hosts/operations.js")> =>
  import("../../operations/hosts/operations.js");

export interface HostsApi {
  /** Adds the hooks and the MCP server to the coding agents' settings. It does not ask: show a `dryRun` first. */
  install(options?: InstallOptions): Promise<InstallReport>;
  uninstall(options?: UninstallOptions): Promise<InstallReport>;
  /** Runs the installed hooks and the MCP server once. */
  checkHosts(): Promise<{ checks: HostCheck[] }>;
}

export function hostsApi(workspace: Workspace): HostsApi {
  return {
    install: async (options = {}) => perform(workspace, (await operations()).install, options),
    uninstall: async (options = {}) => perform(workspace, (await operations()).uninstall, options),
    checkHosts: async () => perform(workspace, (await operations()).checkHosts, {}),
  };
}
