import { count, flag, number } from "../setting.js";

export const lifecycle = {
  cap: count(60, "The most machine-made skills. One more sends the weakest to the archive.", { min: 1 }),
  capAll: flag(false, "Count every skill against the cap. Only machine-made skills are ever evicted."),
  cleanupRequests: count(20, "How many requests in a row must pass a skill over before `cleanup` lists it.", {
    min: 1,
  }),
  cleanupIdleDays: number(14, "How many days a skill must also have been idle."),
};
