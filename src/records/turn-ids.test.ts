import { expect, it } from "vitest";
import { nextTurnId } from "./turn-ids.js";

const idsOf = (prompts, counts = {}) => prompts.map((prompt) => nextTurnId("claude", "s", prompt, counts));

it("tells repeats of a prompt apart", () => {
  expect(new Set(idsOf(["go on", "继续", "go on"])).size).toBe(3);
});

it("gives a hook that joined late only ids that the whole transcript has", () => {
  const whole = idsOf(["merge these", "go on", "split it", "go on"]);
  expect(whole).toEqual(expect.arrayContaining(idsOf(["split  it\r\n", "go on"])));
});
