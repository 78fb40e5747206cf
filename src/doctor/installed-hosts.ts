import { existsSync, readdirSync } from "node:fs";
import { textOf } from "../base/errors.js";
import { sessionsFolder } from "../hosts/hook-log.js";
import { setups } from "../hosts/registry.js";
import type { Setup } from "../hosts/setup.js";
import { type Installation, readInstallations } from "../install/install-record.js";
import { installedHook } from "../install/installed-hook.js";
import { messages } from "../install/messages.js";
import { launchOfCopy } from "../install/program-copy.js";
import type { Workspace } from "../workspace/workspace.js";
import type { LibraryCheck, Remark } from "./check.js";

export const installedHosts: LibraryCheck = {
  id: "hosts",
  title: messages.hostsTitle(),
  gain: 50,
  async run(workspace) {
    const installations = readInstallations(workspace.home);
    return setups.flatMap((setup) => {
      const installation = installations[setup.host.name];
      return (installation && remarkOn(workspace, setup, installation)) ?? [];
    });
  },
};

function remarkOn(workspace: Workspace, setup: Setup, installation: Installation): Remark | undefined {
  const { name, title: host } = setup.host;
  const { launcher, node, script } = installation.launch;
  const gone = [script, launcher ?? node].find((path) => !existsSync(path));
  if (gone) return { severity: "error", message: messages.programGone({ host, name, path: gone }) };
  if (script !== launchOfCopy(workspace).script) {
    return { severity: "warning", message: messages.runsPackage({ host, name, path: script }) };
  }
  try {
    installedHook(workspace, setup, installation);
  } catch (error) {
    return { severity: "warning", message: textOf(error) };
  }
  const folder = sessionsFolder(workspace.home);
  if (existsSync(folder) && readdirSync(folder).some((session) => session.startsWith(`${name}-`))) return undefined;
  const replaced = installation.replaced !== undefined;
  return { severity: "suggestion", message: messages.notCalled({ host, nextStep: setup.nextStep(replaced) }) };
}
