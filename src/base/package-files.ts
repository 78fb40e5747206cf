import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { failed } from "./errors.js";
import { messages } from "./package-messages.js";

/** The path of a file that ships in this package. An app that has bundled the library may have left those behind. */
export function packagePath(...parts: string[]): string {
  try {
    return join(dirname(createRequire(import.meta.url).resolve("repertoire/package.json")), ...parts);
  } catch (cause) {
    throw failed(messages.notInstalled({ path: parts.join("/") || "package.json" }), { cause });
  }
}

/** Set by the build, as finding package.json would cost every prompt two milliseconds. */
declare const BUILT_VERSION: string | undefined;

export function packageVersion(): string {
  if (typeof BUILT_VERSION === "string") return BUILT_VERSION;
  return JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version;
}
