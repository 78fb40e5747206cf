import { existsSync, type Stats, statSync } from "node:fs";

/** A stamp stands for the state of a path: while it is the same, the path need not be read again. */
export const ABSENT = -1;
const UNREADABLE = -2;

/** Equal to no stamp, itself included. */
const UNSETTLED = Number.NaN;

const fold = ({ ctimeMs, mtimeMs, size, ino }: Stats): number => ctimeMs + mtimeMs + (size + (ino % 1021)) / 1021;

function stampWith(path: string, describe: (stats: Stats) => number): number {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? describe(stats) : ABSENT;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOTDIR" ? ABSENT : UNREADABLE;
  }
}

/** Take it before reading the path. A second change within one tick of the disk's clock would leave no trace. */
export function takeStamp(path: string): number {
  return stampWith(path, (stats) => {
    const tick = stats.ctimeMs % 1000 === 0 ? 2_000 : 20;
    return Math.abs(Date.now() - stats.ctimeMs) <= tick ? UNSETTLED : fold(stats);
  });
}

export function stillHolds(path: string, stamp: number): boolean {
  return stamp === ABSENT ? !existsSync(path) : stampWith(path, fold) === stamp;
}

/** Every path that a scan rests on. While all their stamps hold, a new scan would find the same. */
export interface StampedPaths {
  readonly paths: readonly string[];
  readonly stamps: Float64Array;
}

/** The places of the paths that have changed. Only those that `isSuspect` picks are looked at. */
export function staleAmong({ paths, stamps }: StampedPaths, isSuspect: Suspicion): number[] {
  const stale: number[] = [];
  for (let place = 0; place < paths.length; place++) {
    if (isSuspect(paths[place]!, place) && !stillHolds(paths[place]!, stamps[place]!)) stale.push(place);
  }
  return stale;
}

export type Suspicion = (path: string, place: number) => boolean;

export const EVERY_PATH: Suspicion = () => true;
