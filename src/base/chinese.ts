import { createRequire } from "node:module";
import { lazy } from "./lazy.js";

const CHARACTERS = /[\u3400-\u9fff]+/g;

const converter = lazy(() => createRequire(import.meta.url)("chinese-conv") as typeof import("chinese-conv"));

/** With simplified Chinese characters in place of traditional ones. Every character keeps its place. */
export const simplified = (text: string): string => text.replace(CHARACTERS, (run) => converter().sify(run));

/** A pattern for any of the alternatives, in either case and in simplified or traditional characters. */
export function bilingual(...alternatives: readonly (RegExp | string)[]): RegExp {
  const source = alternatives.map((each) => (typeof each === "string" ? each : each.source)).join("|");
  const withTraditional = (characters: string): string =>
    characters.replace(/\p{sc=Han}/gu, (each) => each + converter().tify(each));
  const widened = source.replace(/\[([^\]]+)\]|\p{sc=Han}/gu, (whole, set) => `[${withTraditional(set ?? whole)}]`);
  return new RegExp(widened, "i");
}

/** Whether a text is mostly Chinese. A character carries about as much as three letters. */
export function isChinese(text: string): boolean {
  return 3 * (text.match(/\p{sc=Han}/gu)?.length ?? 0) > (text.match(/[a-z]/gi)?.length ?? 0);
}

/** Whether a text is mostly Chinese, its code aside. */
export const isChineseProse = (text: string): boolean => isChinese(text.replace(/`[^`]*`/g, ""));
