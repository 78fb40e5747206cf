import { stored } from "../shell/stored.js";
import { en, type Words } from "./en.js";
import { zh } from "./zh.js";

export const language = stored(localStorage, "language", navigator.language.startsWith("zh") ? "zh" : "en");

export function useWords(): Words {
  return language.use() === "zh" ? zh : en;
}
