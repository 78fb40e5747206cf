import { count, number } from "../setting.js";

export const routing = {
  k: count(3, "The most skills chosen for one request.", { min: 1, max: 50, harmless: true }),
  minConfidence: number(0.5, "The confidence that the best skill needs to load.", { max: 1, harmless: true }),
  maxRequestCharacters: count(1_000_000, "The longest request that is routed.", { min: 1 }),
};
