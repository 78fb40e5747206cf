import { expect, it } from "vitest";
import { cli } from "../support/scratch.js";

it("lists every command on one line, under a heading that says what it is for", async () => {
  const { stdout, code } = await cli(["--help"]);
  expect(code).toBe(0);
  expect(stdout).not.toMatch(/^Commands:/m);
  expect(stdout.split("\n").filter((line) => /^ {3,}\S/.test(line))).toEqual([]);
  expect(stdout).toMatch(/^Load skills:\n {2}route /m);
});
