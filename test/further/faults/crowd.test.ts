import { expect, it } from "vitest";
import { contentsOf, place, records } from "./place.js";

const eight = (work) => Promise.all(Array.from({ length: 8 }, (_, index) => work(index)));

it("keeps every record of eight processes that start on one new home", { timeout: 600_000 }, async () => {
  const { succeed, count } = place();
  await eight(async (index) => {
    const event = (hook_event_name) => ({
      input: JSON.stringify({ hook_event_name, session_id: `s${index}`, prompt: "merge pdf" }),
    });
    const { stdout } = await succeed(["hook", "claude"], event("UserPromptSubmit"));
    expect(stdout).toContain("PDF-BODY");
    const results = await Promise.all([
      succeed(["record", "-"], { input: records(100, `from ${index}`) }),
      succeed(["hook", "claude"], event("Stop")),
    ]);
    expect(results.map(({ stderr }) => stderr)).toEqual(["", ""]);
  });
  expect([count("tasks"), count("requests")]).toEqual([808, 8]);
});

it("lets one of eight processes record a step, or archive a skill", { timeout: 600_000 }, async () => {
  const { run, succeed, skills, count } = place();
  const before = contentsOf(skills);
  const { id } = (await succeed(["run", "start", "invoices", "--json"])).json();
  const winners = (results) => results.filter(({ code }) => code === 0).length;
  expect(winners(await eight((index) => run(["run", "advance", id, "--step", "1", "--note", `by ${index}`])))).toBe(1);

  const archived = await eight(() => run(["archive", "invoices"]));
  expect([winners(archived), count("changes")]).toEqual([1, 1]);
  for (const { stderr } of archived) expect(stderr).not.toMatch(/^\s+at /m);
  await succeed(["restore", "invoices"]);
  expect(contentsOf(skills)).toEqual(before);
});
