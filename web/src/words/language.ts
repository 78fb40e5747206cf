import { stored } from "../shell/stored.js";
import { activity } from "./activity.js";
import { common } from "./common.js";
import { failures } from "./failures.js";
import { library } from "./library.js";
import { review } from "./review.js";
import { runs } from "./runs.js";
import { trial } from "./try.js";

export const language = stored(localStorage, "language", navigator.language.startsWith("zh") ? "zh" : "en");

const wordsIn = (tongue: "en" | "zh") => ({
  ...common[tongue],
  ...activity[tongue],
  ...library[tongue],
  ...trial[tongue],
  ...runs[tongue],
  ...failures[tongue],
  ...review[tongue],
});

const words = { en: wordsIn("en"), zh: wordsIn("zh") };

export type Words = typeof words.en;

export function useWords(): Words {
  return language.use() === "zh" ? words.zh : words.en;
}
