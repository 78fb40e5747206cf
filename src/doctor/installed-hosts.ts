import { existsSync, readdirSync } from "node:fs";
import { readBytesIfPresent } from "../base/files.js";
import { sessionsFolder } from "../hosts/hook-log.js";
import { setups } from "../hosts/registry.js";
import { readInstallations } from "../install/install-record.js";
import type { Finding, LibraryCheck } from "./check.js";

export const installedHosts: LibraryCheck = {
  id: "hosts",
  title: "Coding agents",
  gain: 50,
  async run(workspace) {
    const installations = readInstallations(workspace.home);
    const folder = sessionsFolder(workspace.home);
    const sessions = existsSync(folder) ? readdirSync(folder) : [];
    return setups.flatMap((setup): Omit<Finding, "check">[] => {
      const { name: host, title, hooks } = setup.host;
      const { launch } = installations[host] ?? {};
      if (!launch) return [];
      const fix = `\`repertoire install ${host}\` fixes it.`;
      const gone = [launch.node, launch.script].find((path) => !existsSync(path));
      if (gone) return [{ severity: "error", message: `${title} is set up to run ${gone}, which is gone. ${fix}` }];
      const lost = setup.files(workspace).find(({ path }) => !readBytesIfPresent(path)?.includes("repertoire"));
      if (lost) return [{ severity: "warning", path: lost.path, message: `${title} no longer has our entry. ${fix}` }];
      if (!hooks || sessions.some((name) => name.startsWith(`${host}-`))) return [];
      return [{ severity: "suggestion", message: `${title} has not called its hooks lately. ${setup.nextStep}` }];
    });
  },
};
