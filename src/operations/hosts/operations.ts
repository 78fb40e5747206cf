import { z } from "zod";
import { hostNames } from "../../hosts/install/host-names.js";
import { defineOperation } from "../operation.js";

const hosts = z.array(z.enum(hostNames));
const choice = z.object({
  hosts: hosts.optional().describe("Default: every coding agent on this machine."),
  dryRun: z.boolean().optional().describe("Only say what would change."),
});

export const install = defineOperation({
  name: "install",
  summary: "Add the hooks and the MCP server to the coding agents' settings.",
  role: "local",
  input: choice.extend({
    shrink: z.union([z.boolean(), hosts]).optional().describe("Also shrink the agents' own skill listings."),
  }),
  run: async (workspace, options) => (await import("../../install/install.js")).install(workspace, options),
});

export const uninstall = defineOperation({
  name: "uninstall",
  summary: "Take out of the coding agents' settings what `install` put in.",
  role: "local",
  input: choice,
  run: async (workspace, options) => (await import("../../install/install.js")).uninstall(workspace, options),
});

export const checkHosts = defineOperation({
  name: "install/check",
  summary: "Run the installed hooks and the MCP server once.",
  role: "local",
  input: choice.pick({ hosts: true }),
  run: async (workspace, { hosts }) => ({
    checks: await (await import("../../install/check-hosts.js")).checkHosts(workspace, hosts),
  }),
});

export const hostOperations = [install, uninstall, checkHosts];
