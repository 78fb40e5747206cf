import { createRequire } from "node:module";
import { lazy } from "./lazy.js";

const CHARACTERS = /[\u3400-\u9fff]+/g;

const converter = lazy(() => createRequire(import.meta.url)("chinese-conv") as typeof import("chinese-conv"));

/** With simplified Chinese characters in place of traditional ones. Every character keeps its place. */
export const simplified = (text: string): string => text.replace(CHARACTERS, (run) => converter().sify(run));
