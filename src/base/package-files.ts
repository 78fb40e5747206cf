import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The path of a file that ships in this package, whether it runs from source or from a bundle. */
export function packagePath(...parts: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve("repertoire/package.json")), ...parts);
}

/** Set by the build, as finding package.json would cost every prompt two milliseconds. */
declare const BUILT_VERSION: string | undefined;

export function packageVersion(): string {
  if (typeof BUILT_VERSION === "string") return BUILT_VERSION;
  return (createRequire(import.meta.url)("repertoire/package.json") as { version: string }).version;
}
