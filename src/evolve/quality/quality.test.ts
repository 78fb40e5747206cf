import { expect, it } from "vitest";
import { exampleSkills, workspaceOn } from "../../../test/support/scratch.js";
import { defaultSettings } from "../../base/settings/settings.js";
import { readSkill } from "../../library/read-skill.js";
import { findDuplicates } from "./duplicates.js";
import { isVague } from "./vagueness.js";

it.each([
  ["Handles all kinds of tasks.", true],
  ["A versatile general-purpose assistant that helps the user with any request.", true],
  ["Helps with documents", true],
  ["处理各种任务，帮助用户解决问题", true],
  ["Sets a kitchen timer.", false],
  ["整理报销单据。", false],
  ["Use for anything involving PDF files: merging, splitting, filling forms.", false],
])("judges %j", (description, vague) => expect(isVague({ description }, defaultSettings)).toBe(vague));

it("finds what a candidate copies or rewords, and nothing for a neighbour", async () => {
  const snapshot = await workspaceOn(exampleSkills).catalog.current();
  const likest = (description, body) =>
    findDuplicates(snapshot, { description, body }, defaultSettings).map(({ profile }) => profile.name);
  const { body, fields } = readSkill(snapshot.get("meeting-minutes"));
  expect(likest("Records what a gathering settled.", body)).toEqual(["meeting-minutes"]);
  expect(likest(fields.description.replace("整理", "写").replace("Turns", "Converts"), "Do it.")).toEqual([
    "meeting-minutes",
  ]);
  expect(likest("Drafts a meeting agenda from a list of topics. 起草会议议程。", "Do it.")).toEqual([]);
  expect(snapshot.all().flatMap((profile) => findDuplicates(snapshot, profile, defaultSettings))).toEqual([]);
});
