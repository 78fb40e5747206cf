import { hookHosts } from "../hook-protocols.js";

/** The hosts that `install` can set up. OpenCode gets the MCP server alone. */
export const hostNames = [...hookHosts, "opencode"] as const;

export type HostName = (typeof hostNames)[number];
