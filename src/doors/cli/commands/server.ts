import { type Command, Option } from "commander";
import type { IssuedToken, Token, TokenRole } from "../../../operations/server/tokens.js";
import type { LogEntry } from "../../http/log.js";
import { wholeNumber, withWorkspace } from "../action.js";
import { answer } from "../answer.js";
import { collect } from "../program.js";
import { day, table } from "../table.js";
import { printJson, warn } from "../terminal.js";

const operations = (): Promise<typeof import("../../../operations/server/operations.js")> =>
  import("../../../operations/server/operations.js");

interface ServeOptions {
  readonly port?: number;
  readonly host?: string;
  readonly name?: string[];
  readonly evolve?: boolean;
}

export function serverCommands(program: Command): void {
  program
    .command("serve")
    .summary("serve the HTTP API, MCP and the dashboard")
    .description("serve the HTTP API, MCP and the dashboard; prints {url, token} when ready")
    .option("--port <port>", "the port; 0 takes any free one (default: 7457)", wholeNumber(0, 65_535))
    .option("--host <address>", "the address to listen on; 0.0.0.0 lets other machines in (default: 127.0.0.1)")
    .option("--name <host>", "a name under which the server is reached (repeatable)", collect)
    .option("--evolve", "keep evolving the library; on PostgreSQL, workers run the trials")
    .action(serve);

  const token = program.command("token").description("make, list and revoke the server's tokens");
  token
    .command("create <name>")
    .description("make a token; the name stands on every change made with it")
    .addOption(
      new Option("--role <role>", "agent reads and records, reviewer also decides on changes, admin does everything")
        .choices(["agent", "reviewer", "admin"])
        .default("agent"),
    )
    .option("--days <days>", "let it expire", wholeNumber(1))
    .action(async (name: string, options: { role: TokenRole; days?: number }, command: Command) => {
      const { createToken } = await operations();
      await answer(command, createToken, { name, ...options }, describeIssued);
    });
  token
    .command("list")
    .description("list the tokens, without their secrets")
    .action(async (_options, command: Command) => {
      const { listTokens } = await operations();
      await answer(command, listTokens, {}, describeTokens);
    });
  token
    .command("revoke <id-or-name>")
    .description("revoke one token, or all of one holder's")
    .action(async (id: string, _options, command: Command) => {
      const { revokeToken } = await operations();
      await answer(command, revokeToken, { id }, describeTokens);
    });
}

async function serve({ port, host, name: names, evolve }: ServeOptions, command: Command): Promise<void> {
  const { startServer } = await import("../../http/start-server.js");
  const { logTo } = await import("../../http/log.js");
  const { evolveInBackground } = await import("../../library/verification.js");
  const onLog = (entry: LogEntry): void => warn(JSON.stringify(entry));
  const onNotice = (message: string): void => logTo(onLog)("warn", "notice", { message });
  // The server outlives whatever reads its log.
  process.stderr.on("error", () => undefined);
  await withWorkspace(
    command,
    async (workspace) => {
      const { url, token, close } = await startServer(workspace, { port, host, names, onLog });
      const stopped = stopSignal();
      printJson({ url, token });
      if (process.stderr.isTTY) warn(`\nDashboard: ${url}/#token=${token}\nCtrl-C stops the server.\n`);
      const stopEvolving = evolveInBackground(workspace, evolve && { workers: workspace.settings.database !== "" });
      await stopped;
      await stopEvolving();
      await close();
    },
    { onNotice, ...(process.stderr.isTTY ? {} : { onProgress: undefined }) },
  );
}

/** A second signal is left to Node, which ends the process at once. */
function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      process.off("SIGINT", stop).off("SIGTERM", stop);
      resolve();
    };
    process.on("SIGINT", stop).on("SIGTERM", stop);
  });
}

function describeIssued({ name, role, token }: IssuedToken): string {
  warn(`The ${role} token of ${name}. Only its hash is stored, so keep it now:`);
  return token;
}

function describeTokens({ tokens }: { tokens: readonly Token[] }): string | Promise<string> {
  if (tokens.length === 0) return "No tokens. Make one with `repertoire token create NAME`.";
  const rows = tokens.map(({ id, name, role, status, createdAt, expiresAt, server }) => [
    id,
    name,
    role,
    status,
    day(createdAt),
    server ? `when the server at ${server} stops` : expiresAt ? day(expiresAt) : "never",
  ]);
  return table(["id", "name", "role", "status", "made", "expires"], rows);
}
