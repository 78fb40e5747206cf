import type { Environment } from "../base/settings/environment.js";
import type { Host } from "../hosts/host.js";
import { readInstallations } from "./install-record.js";

/** What the MCP server adds to a context: with its tools' definitions, or with their names alone. */
export const SERVER_TOKENS = { whole: 505, named: 80 };

/** By how many tokens our installation makes each of a host's contexts longer, and shorter, before any skill is sent. */
export function contextCost({ home }: Environment, host: Host): { added: number; spared: number } {
  const installation = readInstallations(home)[host.name];
  if (!installation) return { added: 0, spared: 0 };
  return {
    added: host.defersTools ? SERVER_TOKENS.named : SERVER_TOKENS.whole,
    spared: installation.replaced?.tokensSaved ?? 0,
  };
}
