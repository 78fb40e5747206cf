import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The path of a file that ships in this package, whether it runs from source or from a bundle. */
export function packagePath(...parts: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve("repertoire/package.json")), ...parts);
}

export function packageVersion(): string {
  return (createRequire(import.meta.url)("repertoire/package.json") as { version: string }).version;
}
