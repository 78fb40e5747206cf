import type { Environment } from "../base/settings/environment.js";
import type { HookEvent } from "../hosts/hook-events.js";
import { HostFiles } from "../hosts/host-files.js";
import { readInstallations } from "./install-record.js";

/** What the MCP server adds to a context: with its tools' definitions, or with their names alone. */
export const SERVER_TOKENS = { whole: 505, named: 80 };

/** By how many tokens our installation makes each of a host's contexts longer, and shorter, before any skill is sent. */
export function contextCost(
  environment: Environment,
  { host, viaModule }: HookEvent,
): { added: number; spared: number } {
  const installation = readInstallations(environment.home)[host.name];
  if (!installation) return { added: 0, spared: 0 };
  const { replaced } = installation;
  // The module shows us the list itself, so there the saving is measured.
  const isShrunk = replaced && !viaModule && host.listing?.isShrunk?.(environment, new HostFiles());
  return {
    added: host.defersTools ? SERVER_TOKENS.named : SERVER_TOKENS.whole,
    spared: isShrunk ? replaced.tokensSaved : 0,
  };
}
