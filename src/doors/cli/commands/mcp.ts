import type { Command } from "commander";
import { withWorkspace } from "../action.js";

export function mcpCommand(program: Command): void {
  program
    .command("mcp")
    .summary("serve MCP on stdio (the agents call this)")
    .description("serve the library to an agent over MCP, on standard input and output")
    .action(async (_options, command: Command) => {
      const { serveMcpOnStdio } = await import("../../mcp/serve-stdio.js");
      await withWorkspace(command, serveMcpOnStdio);
    });
}
