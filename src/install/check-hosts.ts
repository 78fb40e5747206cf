import { basename } from "node:path";
import { failed, textOf } from "../base/errors.js";
import { sentences } from "../base/messages/catalogue.js";
import type { Text } from "../base/messages/message.js";
import { packageVersion } from "../base/package-files.js";
import { runProcess } from "../base/run-process.js";
import { CHECK_SESSION, readHookEvent } from "../hosts/hook-events.js";
import { readHookLog } from "../hosts/hook-log.js";
import type { Host } from "../hosts/host.js";
import { type HostName, setups } from "../hosts/registry.js";
import type { Workspace } from "../workspace/workspace.js";
import { mcpCommand } from "./entries.js";
import { type Launch, readInstallations } from "./install-record.js";
import { installedHook } from "./installed-hook.js";
import { messages } from "./messages.js";

export interface HostCheck {
  /** A host's hook, or `MCP server`. */
  readonly part: Text;
  readonly ok: boolean;
  readonly detail: Text;
}

const LIMITS = { seconds: 60, maxCharacters: 1_000_000 };

/** Runs what `install` wrote as a host would, though without the host. It records nothing. */
export async function checkHosts(workspace: Workspace, names?: readonly HostName[]): Promise<HostCheck[]> {
  const installations = readInstallations(workspace.home);
  const hosts = setups.filter(({ host: { name } }) => installations[name] && (!names || names.includes(name)));
  const checks: HostCheck[] = [];
  const check = async (part: Text, work: () => Promise<Text>): Promise<void> => {
    try {
      checks.push({ part, ok: true, detail: await work() });
    } catch (error) {
      checks.push({ part, ok: false, detail: textOf(error) });
    }
  };
  for (const setup of hosts) {
    const { host } = setup;
    const line = (): string => installedHook(workspace, setup, installations[host.name]!);
    await check(messages.hookPart({ host: host.title }), () => tryHook(workspace, host, line()));
  }
  const [first] = hosts;
  if (first) await check(messages.serverPart(), () => tryServer(workspace, installations[first.host.name]!.launch));
  return checks;
}

async function tryHook(workspace: Workspace, host: Host, command: string): Promise<Text> {
  const skill = (await workspace.catalog.current()).all().find(({ manualOnly }) => !manualOnly);
  const { events } = host.hooks!;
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
  if (code !== 0) throw failed(messages.hookEnded({ code: String(code), output: errors.trim().slice(0, 300) }));
  const answer = JSON.stringify(JSON.parse(reply));
  if (skill && [skill.name, basename(skill.path)].some((name) => answer.includes(name)))
    return messages.gotSkill({ skill: skill.name });

  const problem = readHookLog(workspace.home).findLast(
    ({ at, source, notice }) => !notice && at >= started && source === host.name,
  );
  if (problem || errors.trim()) throw failed(sentences(problem?.text ?? errors.trim().slice(0, 300)));
  const { addsContextOn } = readHookEvent(host.name, how.input);
  if (skill && addsContextOn.includes("prompt")) throw failed(messages.missedSkill({ skill: skill.name }));
  return skill ? messages.answers() : messages.answersWithoutSkills();
}

async function tryServer({ cwd, variables }: Workspace, launch: Launch): Promise<Text> {
  const [{ Client }, { StdioClientTransport }] = await Promise.all([
    import("@modelcontextprotocol/client"),
    import("@modelcontextprotocol/client/stdio"),
  ]);
  const client = new Client({ name: "repertoire-check", version: packageVersion() });
  const env = variables as Record<string, string>;
  try {
    await client.connect(new StdioClientTransport({ ...mcpCommand(launch), cwd, env, stderr: "ignore" }));
    return messages.listsTools({ count: (await client.listTools()).tools.length });
  } finally {
    await client.close();
  }
}
