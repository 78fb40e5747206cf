import { Argument, type Command } from "commander";
import { hookHosts } from "../../../hosts/hook-protocols.js";
import { type HostName, hostNames } from "../../../hosts/install/host-names.js";
import { withWorkspace } from "../action.js";

export function hostCommands(program: Command): void {
  withConsent(program.command("install"))
    .summary("set up Claude Code, Codex, Gemini CLI, Cursor or OpenCode")
    .description("set up your coding agents: hooks, the MCP server, and a check that both work")
    .option("--shrink", "also shrink each agent's own skill listing, where it allows that")
    .option("--model", "also fetch the embedding model")
    .action((hosts: HostName[], _options, command: Command) =>
      withWorkspace(command, async (workspace) =>
        (await import("../install-dialogue.js")).runInstall(workspace, hosts, command.optsWithGlobals()),
      ),
    );

  withConsent(program.command("uninstall"))
    .description("take out of your coding agents' settings what `install` put in")
    .action((hosts: HostName[], _options, command: Command) =>
      withWorkspace(command, async (workspace) =>
        (await import("../install-dialogue.js")).runUninstall(workspace, hosts, command.optsWithGlobals()),
      ),
    );

  // Here for the help alone: the launcher runs a hook before any of this is loaded.
  program
    .command("hook")
    .addArgument(new Argument("<host>").choices(hookHosts))
    .summary("answer one hook event (the agents call this)")
    .description("answer one event of an agent's hook protocol, on stdin and stdout");
}

function withConsent(command: Command): Command {
  return command
    .addArgument(new Argument("[hosts...]", "default: all that are on this machine").choices(hostNames))
    .option("-y, --yes", "make the changes without asking")
    .option("--dry-run", "only show the changes");
}
