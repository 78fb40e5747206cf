import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fieldsOf } from "../fields.js";
import type { HostSandbox } from "../host.js";
import type { HostFiles } from "../host-files.js";

/** Of these, only Bash runs in the sandbox. `--restricted` keeps the others to the working folder. */
const TOOLS = "Bash,Read,Edit,Write,Glob,Grep";

/**
 * Its settings files add up, so a user's excluded commands and allowed domains would open the sandbox. `--restricted`
 * ignores those files, and the user's other settings come in a copy.
 */
export function sandboxArguments({ folder, hidden, scratch }: HostSandbox, files: HostFiles): string[] {
  const own = files.read(join(folder, "settings.json"));
  const settings = {
    ...own,
    // With `--add-dir`, this brings back the project's CLAUDE.md.
    env: { ...fieldsOf(own.env), CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: "1" },
    disableAllHooks: true,
    enabledPlugins: {},
    permissions: {},
    sandbox: {
      enabled: true,
      failIfUnavailable: true,
      allowUnsandboxedCommands: false,
      // The copy may hold a key.
      filesystem: { denyRead: [...hidden, scratch] },
    },
  };
  const file = join(scratch, "settings.json");
  writeFileSync(file, JSON.stringify(settings));
  return [
    ...["--restricted", "--settings", file, "--verbose", "--add-dir", "."],
    ...["--tools", TOOLS, "--allowedTools", "Bash", "--permission-mode", "acceptEdits"],
  ];
}
