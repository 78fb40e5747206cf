import { existsSync } from "node:fs";
import { Argument, type Command } from "commander";
import { textOf } from "../../../base/errors.js";
import { lazyImport } from "../../../base/lazy-import.js";
import { homeOf } from "../../../base/settings/home.js";
import { namesWith } from "../../../hosts/registry.js";
import { programFolder } from "../../../hosts/shipped-skills.js";
import { hosts } from "../../../operations/hosts.js";
import { commandsFor } from "../derive.js";
import { type GlobalOptions, isJson, withWorkspace } from "../program.js";
import { warn } from "../terminal.js";

const { runInstall, runUninstall } = lazyImport(() => import("../install-dialogue.js"));
const { serveMcpOnStdio } = lazyImport(() => import("../../mcp/serve-stdio.js"));
const { refreshProgramCopy } = lazyImport(() => import("../../../install/program-copy.js"));

const withConsent = (command: Command): Command => command.option("-y, --yes", "make the changes without asking");

export const hostCommands = commandsFor(hosts, {
  install: {
    extend: (command) =>
      withConsent(command)
        .option("--no-shrink", "give each agent its own skill listing back")
        .option("--model", "also fetch the embedding model"),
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
  program.hook("preAction", (_, command) => refreshAgentsCopy(command));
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

/** Any command brings the copy that the agents run up to date, and goes on if that fails. */
async function refreshAgentsCopy(command: Command): Promise<void> {
  const { home: typed, dryRun } = command.optsWithGlobals<GlobalOptions & { dryRun?: boolean }>();
  const home = homeOf(typed, process.cwd(), process.env);
  if (dryRun || !existsSync(programFolder(home))) return;
  await refreshProgramCopy({ home, variables: process.env }).catch((error: unknown) => warn(textOf(error)));
}
