import { expect, it } from "vitest";
import { titleOf } from "./title.js";

it.each([
  ["# 头脑风暴\n\n先问再做。", "头脑风暴"],
  ["A preface.\r\n\r\n# Deploy \r\n", "Deploy"],
  ["## Steps\n\n# Not a title", ""],
  ["```sh\n# a comment\n```", ""],
  ["#hashtag", ""],
])("reads the title of %j", (body, title) => {
  expect(titleOf(body)).toBe(title);
});
