import { basename } from "node:path";
import { messageOf } from "../base/errors.js";
import { readTextIfPresent } from "../base/files.js";
import { JsonText } from "../base/json-text.js";
import { packageVersion } from "../base/package-files.js";
import { runProcess } from "../base/run-process.js";
import { fieldsOf } from "../hosts/fields.js";
import { CHECK_SESSION } from "../hosts/hook-events.js";
import { readHookLog } from "../hosts/hook-log.js";
import type { Host } from "../hosts/host.js";
import { type HostName, setups } from "../hosts/registry.js";
import type { SettingsFile } from "../hosts/setup.js";
import type { Workspace } from "../workspace/workspace.js";
import { mcpCommand } from "./entries.js";
import { type Launch, readInstallations } from "./install-record.js";
import { installedCommand } from "./json-settings.js";

export interface HostCheck {
  /** A host's hook, or `MCP server`. */
  readonly part: string;
  readonly ok: boolean;
  readonly detail: string;
}

const LIMITS = { seconds: 60, maxCharacters: 1_000_000 };

/** Runs what `install` wrote as a host would, though without the host. It records nothing. */
export async function checkHosts(workspace: Workspace, names?: readonly HostName[]): Promise<HostCheck[]> {
  const installations = readInstallations(workspace.home);
  const hosts = setups.filter(({ host: { name } }) => installations[name] && (!names || names.includes(name)));
  const checks: HostCheck[] = [];
  const check = async (part: string, work: () => Promise<string>): Promise<void> => {
    const failed = (error: unknown): HostCheck => ({ part, ok: false, detail: messageOf(error) });
    checks.push(await work().then((detail) => ({ part, ok: true, detail }), failed));
  };
  for (const { host, files } of hosts) {
    const file = files(workspace).find(({ hooks }) => hooks);
    if (file) await check(`${host.title} hook`, () => tryHook(workspace, host, file));
  }
  const [first] = hosts;
  if (first) await check("MCP server", () => tryServer(workspace, installations[first.host.name]!.launch));
  return checks;
}

async function tryHook(workspace: Workspace, host: Host, { path, hooks }: SettingsFile): Promise<string> {
  const settings = new JsonText(readTextIfPresent(path) ?? "", path);
  const command = installedCommand(settings);
  if (!command) throw new Error(`${path} does not hold it.`);
  if (hooks?.allOff?.(fieldsOf(settings.get([])))) throw new Error(`${path} switches all hooks off.`);
  const skill = (await workspace.catalog.current()).all().find(({ manualOnly }) => !manualOnly);
  const { events, addsContextOn } = host.hooks!;
  const event = {
    hook_event_name: Object.keys(events).find((name) => events[name] === "prompt"),
    session_id: CHECK_SESSION,
    cwd: workspace.cwd,
    prompt: skill ? `Use the ${skill.name} skill. ${skill.description}` : "Hello",
  };

  const started = Date.now();
  const env = { ...workspace.variables, REPERTOIRE_WARM_PROCESS: "false" };
  const how = { shell: true, cwd: workspace.cwd, env, input: JSON.stringify(event), ...LIMITS };
  const { exitCode: code, stdout: reply, stderr: errors } = await runProcess([command], how);
  if (code !== 0) throw new Error(`It ended with code ${code}: ${errors.trim().slice(0, 300)}`);
  const answer = JSON.stringify(JSON.parse(reply));
  if (skill && [skill.name, basename(skill.path)].some((name) => answer.includes(name)))
    return `a request for ${skill.name} got that skill`;

  const problem = readHookLog(workspace.home).findLast(
    ({ at, source, notice }) => !notice && at >= started && source === host.name,
  );
  if (problem || errors.trim()) throw new Error(problem?.message ?? errors.trim().slice(0, 300));
  if (skill && addsContextOn.includes("prompt")) throw new Error(`A request for ${skill.name} did not get it.`);
  return skill ? "it answers" : "it answers, but no skills were found yet";
}

async function tryServer({ cwd, variables }: Workspace, launch: Launch): Promise<string> {
  const [{ Client }, { StdioClientTransport }] = await Promise.all([
    import("@modelcontextprotocol/client"),
    import("@modelcontextprotocol/client/stdio"),
  ]);
  const client = new Client({ name: "repertoire-check", version: packageVersion() });
  const env = variables as Record<string, string>;
  try {
    await client.connect(new StdioClientTransport({ ...mcpCommand(launch), cwd, env, stderr: "ignore" }));
    return `it lists ${(await client.listTools()).tools.length} tools`;
  } finally {
    await client.close();
  }
}
