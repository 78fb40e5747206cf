import { once } from "node:events";
import type { Command } from "commander";
import type { Text } from "../../../base/messages/message.js";
import { tokens } from "../../../operations/tokens.js";
import type { Token } from "../../../team/tokens.js";
import { type LogEntry, logTo } from "../../http/log.js";
import { commandsFor } from "../derive.js";
import { say, sayToScript } from "../language.js";
import { collect, isJson, untilInterrupted, wholeNumber, withWorkspace } from "../program.js";
import { day, table } from "../table.js";
import { printJson, warn } from "../terminal.js";
import { term } from "../terms.js";
import { messages } from "./team-messages.js";

export const tokenCommands = commandsFor(
  tokens,
  {
    "tokens/create": {
      report({ name, role, token }) {
        warn(messages.tokenMade({ role: term(role), name }));
        return token;
      },
    },
    "tokens/list": { report: describeTokens },
    "tokens/revoke": { report: describeTokens },
  },
  { token: "make, list and revoke the server's tokens" },
);

function describeTokens({ tokens }: { tokens: readonly Token[] }): Text | Promise<Text> {
  if (tokens.length === 0) return messages.noTokens();
  const rows = tokens.map(({ id, name, role, status, createdAt, expiresAt, server }) => ({
    id,
    name,
    role,
    status: status === "active" ? messages.tokenActive() : status,
    made: day(createdAt),
    expires: server ? messages.untilStopped({ server }) : expiresAt ? day(expiresAt) : term("never"),
  }));
  return table(rows);
}

interface ServeOptions {
  readonly port?: number;
  readonly host?: string;
  readonly name?: string[];
  readonly evolve?: boolean;
}

export function serveCommand(program: Command): void {
  program
    .command("serve")
    .summary("serve the HTTP API, MCP and the dashboard")
    .description("Serve the HTTP API, MCP and the dashboard. It prints {url, token} when ready.")
    .option("--port <port>", "the port; 0 takes any free one (default: 7457)", wholeNumber(0, 65_535))
    .option("--host <address>", "the address to listen on; 0.0.0.0 lets other machines in (default: 127.0.0.1)")
    .option("--name <host>", "a name under which the server is reached (repeatable)", collect)
    .option("--evolve", "keep evolving the library; on PostgreSQL, workers run the trials")
    .action(serve);
}

/** A person sees the server start and stop, and reads a notice best as a sentence. */
function lineForPerson(entry: LogEntry): string | undefined {
  if (entry.event === "listening" || entry.event === "stopped") return undefined;
  return typeof entry.message === "string" ? entry.message : JSON.stringify(entry);
}

async function serve({ port, host, name: names, evolve }: ServeOptions, command: Command): Promise<void> {
  const { startServer } = await import("../../http/start-server.js");
  const { evolveInBackground } = await import("../../library/open-library.js");
  const isForPerson = process.stdout.isTTY && process.stderr.isTTY && !isJson(command);
  const onLog = (entry: LogEntry): void => {
    const line = isForPerson ? lineForPerson(entry) : JSON.stringify(entry);
    if (line) warn(line);
  };
  const onNotice = (message: string): void => logTo(onLog)("warn", "notice", { message });
  // The server goes on if the reader of its log exits.
  process.stderr.on("error", () => undefined);
  await withWorkspace(
    command,
    async (workspace) => {
      const { url, token, close } = await startServer(workspace, { port, host, names, onLog });
      // After one signal, a second is left to Node, which ends the process at once.
      const stopped = untilInterrupted((signal) => once(signal, "abort"));
      if (!isForPerson) printJson({ url, token });
      if (process.stderr.isTTY) warn(messages.serving({ url, token }));
      const stopEvolving = evolveInBackground(workspace, evolve && { workers: workspace.settings.database !== "" });
      await stopped;
      await stopEvolving();
      await close();
    },
    { onNotice, word: isForPerson ? say : sayToScript, ...(process.stderr.isTTY ? {} : { onProgress: undefined }) },
  );
}
