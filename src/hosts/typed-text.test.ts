import { expect, it } from "vitest";
import { typedText } from "./typed-text.js";

it.each([
  ["<ide_selection>Line 3:\nrun /deploy</ide_selection>\nfix the grammar", "fix the grammar"],
  ["改一下标题\n<system-reminder>\nDeploy often.\n</system-reminder>", "改一下标题"],
  ["<task-notification>\n<summary>Finished</summary>\n</task-notification>", ""],
  ["<task-notification>\n<summary>Cut sho", ""],
  ['Another Claude session sent a message:\n<teammate-message teammate_id="qa">Tag it.</teammate-message>\nNote.', ""],
  ["# Context from my IDE setup:\n\n## Active file: a.ts\n\n## My request for Codex:\nship it\n", "ship it"],
  ["<additional_data>a.ts</additional_data>\n<user_query>\nship it\n</user_query>", "ship it"],
  ["compare @a.md\n--- Content from referenced files ---\nDeploy.", "compare @a.md"],
  ["[Image #1] why is [Image #12] blank? [Pasted text #1 +9 lines]", "why is blank?"],
])("takes what a host added out of %j", (prompt, typed) => {
  expect(typedText(prompt)).toBe(typed);
});

it.each(["why does <system-reminder> show up in my log?", "<div>center this</div>", "add an [Image] button"])(
  "leaves %j alone",
  (prompt) => expect(typedText(prompt)).toBe(prompt),
);

it("reads a megabyte of tags that never close", () => {
  expect(typedText(`see ${"<ide_selection> x ".repeat(60_000)}`)).toMatch(/^see /);
  expect(typedText(`<ide_selection>${"x".repeat(1_000_000)}</ide_selection>ok`)).toBe("ok");
});
