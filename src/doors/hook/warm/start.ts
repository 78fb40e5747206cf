import { readdirSync, rmSync, statSync } from "node:fs";
import { join, parse } from "node:path";
import { makePrivateFolder, writeAtomically } from "../../../base/files.js";
import { startInBackground } from "../../../base/processes.js";
import { logFailure } from "../log-failure.js";
import type { Place } from "../place.js";
import { addressFile, readAddress, socketFile, warmFolder, warmScript } from "./address.js";

/** A live process touches its file far more often. One that cannot start is thus tried once in this time. */
const GIVEN_UP_AFTER_MS = 60_000;

/** Returns at once. Of several that start together, the one named last in the file stays. */
export function startWarmProcess(dist: string, place: Place, seemsRunning: boolean): void {
  const file = addressFile(dist, place.home);
  const touched = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const earlier = readAddress(file);
  const underWay = earlier !== undefined && (seemsRunning || !earlier.listening);
  if (underWay && Math.abs(Date.now() - touched) < GIVEN_UP_AFTER_MS) return;

  if (underWay && !earlier.listening) logFailure(place.home, "warm", "It did not come up, and is started again.");
  if (earlier && !seemsRunning) rmSync(socketFile(place.home, earlier.pid), { force: true });
  makePrivateFolder(warmFolder(place.home));
  const { home, skills, cwd } = place;
  const child = startInBackground(
    [warmScript(dist), JSON.stringify({ home, skills, cwd })],
    // It must not hold a folder that someone may want to remove.
    { cwd: parse(dist).root },
    (error) => logFailure(home, "warm", error),
  );
  writeAtomically(file, JSON.stringify({ pid: child.pid }), { durable: false });
}

/** Every warm process of this home ends within a second or two. */
export function stopWarmProcesses(home: string): void {
  const folder = warmFolder(home);
  if (!statSync(folder, { throwIfNoEntry: false })) return;
  for (const name of readdirSync(folder)) rmSync(join(folder, name), { force: true });
}
