import { createRequire } from "node:module";
import { failed } from "../base/errors.js";
import { lazy } from "../base/lazy.js";
import { messages } from "./messages.js";

const MAX_DEPTH = 64;
/** Twice the longest frontmatter. A megabyte of YAML would hold up a prompt for many seconds. */
const MAX_CHARACTERS = 131_072;
/** No shorter text nests deeply enough to matter. */
const HARMLESS_CHARACTERS = 200;

/** Loaded on first use: most frontmatter never needs it. */
export const yamlLibrary = lazy(() => createRequire(import.meta.url)("yaml") as typeof import("yaml"));

/** A stranger's YAML, with every scalar as a string. `strict` refuses repeated keys, and names the line of a fault. */
export function readYaml(text: string, { strict = false } = {}): unknown {
  refuseDeepYaml(text);
  return yamlLibrary().parse(text, { schema: "failsafe", uniqueKeys: strict, prettyErrors: strict, logLevel: "error" });
}

/** The library builds values by recursion, and running out of stack inside it can abort the whole process. */
export function refuseDeepYaml(text: string): void {
  if (text.length <= HARMLESS_CHARACTERS) return;
  if (text.length > MAX_CHARACTERS) throw failed(messages.longYaml({ limit: MAX_CHARACTERS }));
  const { Lexer, Parser } = yamlLibrary();
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > MAX_DEPTH) throw failed(messages.deepYaml({ limit: MAX_DEPTH }));
  }
}
