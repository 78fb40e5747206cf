import * as v from "valibot";
import { lazyImport } from "../base/lazy-import.js";
import { setups } from "../hosts/registry.js";
import { boolean, flag, list, oneOf, optional } from "./fields.js";
import { operation } from "./operation.js";

const { install, uninstall } = lazyImport(() => import("../install/install.js"));
const { checkHosts } = lazyImport(() => import("../install/check-hosts.js"));

const names = list(oneOf(setups.map(({ host }) => host.name)));
const hostList = optional(names, "Default: every coding agent on this machine.");
const dryRun = flag("Only show the changes.");

export const hosts = {
  install: operation({
    summary: "Set up your coding agents: hooks and the MCP server.",
    details: "On the command line it asks first, and then checks that both work.",
    role: "local",
    input: {
      hosts: hostList,
      dryRun,
      shrink: optional(
        v.union([boolean, names], "must be true, false or a list of hosts"),
        "Also shrink each agent's own skill listing, where it allows that.",
      ),
    },
    command: "install [hosts...]",
    run: install,
  }),
  uninstall: operation({
    summary: "Take out of your coding agents' settings what `install` put in.",
    role: "local",
    input: { hosts: hostList, dryRun },
    command: "uninstall [hosts...]",
    run: uninstall,
  }),
  "install/check": operation({
    summary: "Run the installed hooks and the MCP server once.",
    role: "local",
    input: { hosts: hostList },
    command: false,
    method: "checkHosts",
    run: async (workspace, { hosts }) => ({ checks: await checkHosts(workspace, hosts) }),
  }),
};
