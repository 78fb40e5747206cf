import { rmSync, statSync } from "node:fs";
import { parse } from "node:path";
import { makePrivateFolder, writeAtomically } from "../../../base/files.js";
import { startInBackground } from "../../../base/processes.js";
import { logHookProblem } from "../../../hosts/hook-log.js";
import { addressFile, readAddress, socketFile, warmFolder, warmScript } from "./address.js";
import type { Caller } from "./ask.js";
import { messages } from "./messages.js";

/** A live process touches its file far more often. One that cannot start is thus tried once in this time. */
const GIVEN_UP_AFTER_MS = 60_000;

/** Returns at once. Of several that start together, the one named last in the file stays. */
export function startWarmProcess(dist: string, { home, skills, cwd }: Caller, seemsRunning: boolean): void {
  const file = addressFile(dist, home);
  const earlier = readAddress(file);
  // Read second, or a file that another hook has just written would look old.
  const touched = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const underWay = earlier !== undefined && (seemsRunning || !earlier.listening);
  if (underWay && Math.abs(Date.now() - touched) < GIVEN_UP_AFTER_MS) return;

  if (underWay && !earlier.listening) logHookProblem(home, "warm", messages.startedAgain());
  if (earlier && !seemsRunning) rmSync(socketFile(home, earlier.pid), { force: true });
  makePrivateFolder(warmFolder(home));
  const child = startInBackground(
    [warmScript(dist), JSON.stringify({ home, skills, cwd })],
    // It must not hold a folder that someone may want to remove.
    { cwd: parse(dist).root },
    (error) => logHookProblem(home, "warm", error),
  );
  writeAtomically(file, JSON.stringify({ pid: child.pid }), { durable: false });
}

/** Every warm process of this home ends within a second or two. */
export function stopWarmProcesses(home: string): void {
  rmSync(warmFolder(home), { recursive: true, force: true });
}
