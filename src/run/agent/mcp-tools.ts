import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Client } from "@modelcontextprotocol/client";
import { z } from "zod";
import { failed, invalid, textOf } from "../../base/errors.js";
import { readJsonIfPresent } from "../../base/files.js";
import { forModel } from "../../base/messages/catalogue.js";
import { packageVersion } from "../../base/package-files.js";
import type { Environment } from "../../base/settings/environment.js";
import { brief } from "../../base/text.js";
import { textOf as textIn } from "../conversation/message-format.js";
import { pageOf } from "../references.js";
import { type AgentTool, asText } from "../tool.js";
import { messages } from "./messages.js";
import { type Approve, requirePermission } from "./permission.js";

const strings = z.record(z.string(), z.string());
const server = z.union([
  z.object({
    command: z.string(),
    args: z.array(z.string()).default([]),
    env: strings.default({}),
    cwd: z.string().optional(),
  }),
  z.object({ url: z.string(), headers: strings.default({}) }),
]);
const configuration = z.object({
  mcpServers: z.record(z.string(), z.looseObject({ disabled: z.boolean().optional() })),
});

export interface McpTools {
  readonly tools: readonly AgentTool[];
  close(): Promise<void>;
}

interface McpOptions {
  /** Files with `mcpServers`. Default: `mcp.json` in the home, and a trusted project's `.mcp.json`. */
  readonly files?: readonly string[];
  /** Tool names that are in use. */
  readonly taken: readonly string[];
  readonly approve: Approve;
}

/** Connects to the user's MCP servers. One that fails is reported, and the rest go on. */
export async function openMcpTools(environment: Environment, { files, taken, approve }: McpOptions): Promise<McpTools> {
  const servers = Object.entries(readServers(environment, files)).filter(([, { disabled }]) => !disabled);
  const connections = await Promise.all(servers.map(([name, entry]) => connect(environment, name, entry)));
  const connected = connections.filter((connection) => connection !== undefined);
  const names = new Set(taken);
  const tools = connected.flatMap(({ serverName, client, offered }) =>
    offered.map(
      ({ name, description, inputSchema, annotations }): AgentTool => ({
        name: claimName(names, serverName, name),
        description,
        inputSchema,
        async execute(input, { signal }) {
          const action = messages.call({ name, server: serverName, input: brief(asText(input), 1_000) });
          if (!annotations?.readOnlyHint) await requirePermission(approve, "tool", action);
          const timeout = environment.settings.scriptSeconds * 1_000;
          const result = await client.callTool({ name, arguments: input }, { signal, timeout });
          const whole = textIn(result.content) || asText(result.structuredContent ?? result.content);
          const { text, nextOffset } = pageOf(whole, 0, environment.settings.maxResultCharacters);
          if (result.isError) throw failed(forModel(text));
          return nextOffset === undefined ? text : `${text}\n[${whole.length - nextOffset} characters left out]`;
        },
      }),
    ),
  );
  return { tools, close: async () => void (await Promise.allSettled(connected.map(({ client }) => client.close()))) };
}

function readServers(
  environment: Environment,
  files: readonly string[] | undefined,
): z.output<typeof configuration>["mcpServers"] {
  const { home, project, trusted, cwd, notice } = environment;
  const projectFile = join(project, ".mcp.json");
  if (!files && !trusted && existsSync(projectFile)) notice(messages.untrustedServers({ path: projectFile }));
  const usual = [join(home, "mcp.json"), ...(trusted ? [projectFile] : [])].filter((file) => existsSync(file));
  const lists = (files ?? usual).map((file) => {
    const checked = configuration.safeParse(readJsonIfPresent(resolve(cwd, file)));
    if (!checked.success) throw invalid(messages.badServers({ path: file }));
    return checked.data.mcpServers;
  });
  return Object.assign({}, ...lists);
}

interface Connection {
  readonly serverName: string;
  readonly client: Client;
  readonly offered: Awaited<ReturnType<Client["listTools"]>>["tools"];
}

async function connect(environment: Environment, serverName: string, entry: object): Promise<Connection | undefined> {
  const { Client, StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const client = new Client({ name: "repertoire", version: packageVersion() });
  try {
    const { data } = server.safeParse(withVariables(entry, environment.variables));
    if (!data) throw invalid(messages.badServer());
    await client.connect(
      "url" in data
        ? new StreamableHTTPClientTransport(new URL(data.url), { requestInit: { headers: data.headers } })
        : new StdioClientTransport({ ...data, cwd: resolve(environment.cwd, data.cwd ?? "."), stderr: "ignore" }),
    );
    return { serverName, client, offered: (await client.listTools()).tools };
  } catch (error) {
    environment.notice(messages.serverLeftOut({ name: serverName, problem: textOf(error) }));
    await client.close();
    return undefined;
  }
}

/** Fills in `${NAME}` and `${NAME:-default}`, with which such files keep keys out of themselves. */
function withVariables(entry: object, variables: NodeJS.ProcessEnv): unknown {
  const fill = (text: string): string =>
    text.replace(/\$\{(\w+)(?::-([^}]*))?\}/g, (_, name: string, fallback?: string) => {
      const value = variables[name] || fallback;
      if (value === undefined) throw invalid(messages.unsetVariable({ name }));
      return value;
    });
  return JSON.parse(JSON.stringify(entry), (_, value) => (typeof value === "string" ? fill(value) : value));
}

/** The tool's own name where it is free, as skills name it so, in the form that providers accept. */
function claimName(names: Set<string>, serverName: string, name: string): string {
  const valid = (text: string): string => text.replace(/[^\w-]/g, "_").slice(-64);
  const claimed =
    [name, `${serverName}_${name}`].map(valid).find((one) => !names.has(one)) ?? valid(`${name}_${names.size}`);
  names.add(claimed);
  return claimed;
}
