import { expect, it } from "vitest";
import { RateLimit } from "./rate-limit.js";

function granted(limit, key, tries) {
  let count = 0;
  for (let attempt = 0; attempt < tries; attempt++) {
    try {
      limit.take(key);
      count++;
    } catch (refusal) {
      expect(refusal.status).toBe(429);
    }
  }
  return count;
}

it("grants a burst, then the steady rate, to each key apart", () => {
  let now = 0;
  const limit = new RateLimit(100, 10, () => now);
  expect(granted(limit, "a", 150)).toBe(100);
  expect(granted(limit, "b", 150)).toBe(100);
  now = 2_000;
  expect(granted(limit, "a", 150)).toBe(20);
  now = 3_600_000;
  expect(granted(limit, "a", 150)).toBe(100);
});
