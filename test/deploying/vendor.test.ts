import { expect, it } from "vitest";
import { cli, scratch, skill } from "../support/scratch.js";

it("loads an ES module's default export into a quick-start bundle, as for the width of an accent", async () => {
  const skills = scratch(skill("café", "Orders coffee beans."));
  const { code, stdout } = await cli(["route", "order coffee beans", "--skills", skills, "--home", scratch()]);
  expect([code, stdout]).toEqual([0, expect.stringContaining("café")]);
});
