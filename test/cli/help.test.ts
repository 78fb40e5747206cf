import { expect, it } from "vitest";
import { operations } from "../../src/operations/registry.js";
import { cli } from "../support/scratch.js";

it("lists every command on one line, under a heading that says what it is for", async () => {
  const { stdout, code } = await cli(["--help"]);
  expect(code).toBe(0);
  expect(stdout).not.toMatch(/^Commands:/m);
  expect(stdout.split("\n").filter((line) => /^ {3,}\S/.test(line))).toEqual([]);
  expect(stdout).toMatch(/^Load skills:\n {2}route /m);
});

it("has a command for every operation that does not opt out", async () => {
  for (const { name, command } of operations.filter(({ command }) => command !== false)) {
    const words = command?.split(" ").filter((word) => /^\w/.test(word)) ?? name.split("/");
    expect((await cli([...words, "--help"])).stdout).toContain(`Usage: repertoire ${words.join(" ")} `);
  }
});
