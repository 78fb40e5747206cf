import { Argument, type Command } from "commander";
import { lazyImport } from "../../../base/lazy-import.js";
import { namesWith } from "../../../hosts/registry.js";
import { hosts } from "../../../operations/hosts.js";
import { commandsFor } from "../derive.js";
import { isJson, withWorkspace } from "../program.js";

const { runInstall, runUninstall } = lazyImport(() => import("../install-dialogue.js"));
const { serveMcpOnStdio } = lazyImport(() => import("../../mcp/serve-stdio.js"));

const withConsent = (command: Command): Command => command.option("-y, --yes", "make the changes without asking");

export const hostCommands = commandsFor(hosts, {
  install: {
    extend: (command) => withConsent(command).option("--model", "also fetch the embedding model"),
    action: (typed, command) =>
      withWorkspace(command, (workspace) => runInstall(workspace, { ...typed, json: isJson(command) })),
  },
  uninstall: {
    extend: withConsent,
    action: (typed, command) =>
      withWorkspace(command, (workspace) => runUninstall(workspace, { ...typed, json: isJson(command) })),
  },
});

/** The commands that the agents call. */
export function agentCommands(program: Command): void {
  // Here for the help alone: the launcher runs a hook before any of this is loaded.
  program
    .command("hook")
    .addArgument(new Argument("<host>").choices(namesWith("hooks")))
    .summary("answer one hook event (the agents call this)")
    .description("Answer one event of an agent's hook protocol, on stdin and stdout.");
  program
    .command("mcp")
    .summary("serve MCP on stdio (the agents call this)")
    .description("Serve the library to an agent over MCP, on stdin and stdout.")
    .action((_options, command: Command) => withWorkspace(command, serveMcpOnStdio));
}
