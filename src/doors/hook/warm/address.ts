import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** What a warm process leaves in the home. It ends when the file goes, or names another process. */
export interface Address {
  readonly pid: number;
  /** Set once it is ready to answer. */
  readonly listening?: {
    readonly socket: string;
    /** Each side shows one to the other, since Windows lets every user open or claim a pipe by its name. */
    readonly callerSecret: string;
    readonly replySecret: string;
    readonly waitMs: number;
    /** A pattern for the environment variables that a caller sends. The others may hold keys. */
    readonly variables: string;
  };
}

export const warmFolder = (home: string): string => join(home, "warm");

export const socketFile = (home: string, pid: number): string => join(warmFolder(home), `${pid}.sock`);

export const warmScript = (dist: string): string => join(dist, "warm.js");

/** Each build has its own, so a hook never talks to the code from before an upgrade. */
export function addressFile(dist: string, home: string): string {
  const { ino, size, mtimeMs } = statSync(warmScript(dist));
  return join(warmFolder(home), `${ino}-${size}-${Math.round(mtimeMs)}.json`);
}

export function readAddress(file: string): Address | undefined {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
}

export function variablesMatching(pattern: string, variables: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const wanted = new RegExp(pattern);
  const names = Object.keys(variables).filter((name) => wanted.test(name));
  return Object.fromEntries(names.sort().map((name) => [name, variables[name]]));
}

/** macOS allows a socket's path 103 bytes and Linux 107, and both cut a longer one silently. */
const LONGEST_PATH = 100;

/** Calls `use`, which must connect or listen at once, with a path to the socket that is short enough. */
export function reach<Result>(socket: string, use: (path: string) => Result): Result {
  if (Buffer.byteLength(socket) <= LONGEST_PATH) return use(socket);
  const before = process.cwd();
  process.chdir(dirname(socket));
  try {
    return use(`./${basename(socket)}`);
  } finally {
    process.chdir(before);
  }
}
