import { existsSync, readdirSync } from "node:fs";
import { readBytesIfPresent } from "../base/files.js";
import { DAY_MS } from "../base/time.js";
import { hookLogFile, readHookLog, sessionsFolder } from "../hosts/hook-log.js";
import { hostsWith } from "../hosts/registry.js";
import { readInstallations } from "../install/install-record.js";
import type { Finding, LibraryCheck } from "./check.js";

const RECENT_MS = 7 * DAY_MS;
const CAUSES_SHOWN = 10;

/** A hook hides its failures from the host, so this is where they show. */
export const hookFailures: LibraryCheck = {
  id: "hook-log",
  title: "Problems in hooks, in the last week",
  gain: 20,
  async run({ home }) {
    const causes = new Map<string, { count: number; at: number; notice?: boolean }>();
    for (const { at, source, message, notice } of readHookLog(home).filter(({ at }) => Date.now() - at < RECENT_MS)) {
      const cause = `${source === "warm" ? "The warm process" : `The ${source} hook`}: ${message}`;
      causes.set(cause, { count: (causes.get(cause)?.count ?? 0) + 1, at, notice });
    }
    const latest = [...causes].sort(([, one], [, other]) => other.at - one.at).slice(0, CAUSES_SHOWN);
    return latest.map(([cause, { count, at, notice }]) => ({
      severity: notice ? "suggestion" : "warning",
      path: hookLogFile(home),
      message: `${cause} (${count === 1 ? "once, at" : `${count} times, last at`} ${new Date(at).toISOString()}; delete the log once it is mended)`,
    }));
  },
};

export const installedHosts: LibraryCheck = {
  id: "hosts",
  title: "Coding agents",
  gain: 50,
  async run(workspace) {
    const installations = readInstallations(workspace.home);
    const folder = sessionsFolder(workspace.home);
    const sessions = existsSync(folder) ? readdirSync(folder) : [];
    return hostsWith("setup").flatMap(({ name: host, title, setup, hooks }): Omit<Finding, "check">[] => {
      const { launch } = installations[host] ?? {};
      if (!launch) return [];
      const mend = `\`repertoire install ${host}\` mends it.`;
      const gone = [launch.node, launch.script].find((path) => !existsSync(path));
      if (gone) return [{ severity: "error", message: `${title} is set up to run ${gone}, which is gone. ${mend}` }];
      const lost = setup.files(workspace).find(({ path }) => !readBytesIfPresent(path)?.includes("repertoire"));
      if (lost) return [{ severity: "warning", path: lost.path, message: `${title} no longer has our entry. ${mend}` }];
      if (!hooks || sessions.some((name) => name.startsWith(`${host}-`))) return [];
      return [{ severity: "suggestion", message: `${title} has not called its hooks lately. ${setup.nextStep}` }];
    });
  },
};
