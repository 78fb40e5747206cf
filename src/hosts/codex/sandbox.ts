import { basename } from "node:path";
import { fieldsOf } from "../fields.js";
import type { HostSandbox } from "../host.js";

/** A permission profile, as `workspace-write` can hide nothing, and takes its network from the user's settings. */
export function sandboxArguments({ hidden, scratch }: HostSandbox): string[] {
  // Codex itself runs git outside the sandbox, so commands may commit but not give git a program to run.
  const workspace = { ".": "write", ".git": "write", ".git/config": "read", ".git/hooks": "read" };
  const denied = Object.fromEntries(hidden.map((path) => [path, "deny"]));
  const filesystem = { ":root": "read", ":workspace_roots": workspace, [scratch]: "write", ...denied };
  const settings = {
    approval_policy: "never",
    default_permissions: "repertoire-replay",
    "permissions.repertoire-replay": { filesystem, network: { enabled: false } },
    "shell_environment_policy.set.TMPDIR": scratch,
    // `$name` in a task would load the installed version.
    "skills.config": hidden.map((path) => ({ name: basename(path), enabled: false })),
  };
  // A command that one of the user's rules allows would run outside the sandbox.
  return ["--ignore-rules", ...Object.entries(settings).flatMap(([key, value]) => ["-c", `${key}=${inline(value)}`])];
}

/** A TOML value on one line, which TOML libraries do not write. */
function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(",")}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  const entries = Object.entries(fieldsOf(value)).map(([key, inner]) => `${inline(key)}=${inline(inner)}`);
  return `{${entries.join(",")}}`;
}
