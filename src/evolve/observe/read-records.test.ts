import { describe, expect, it } from "vitest";
import { parseJsonRecords } from "../../base/json-records.js";
import { tasksFromRecords } from "./read-records.js";

const read = (value, defaults) => tasksFromRecords(parseJsonRecords(JSON.stringify(value), "f.json"), defaults);
const one = (value, defaults) => read(value, defaults)[0];

describe("plain records", () => {
  it.each([
    [{}, "unknown"],
    [{ success: null, failure: "" }, "unknown"],
    [{ success: "TRUE" }, "success"],
    [{ success: 1, failure: null }, "success"],
    [{ success: "false" }, "failure"],
    [{ success: true, failure: "Wrong total" }, "failure"],
  ])("%j ends in %s", (fields, outcome) => expect(one({ task: "Sum", ...fields }).outcome).toBe(outcome));

  it("takes lists as people write them", () => {
    expect(
      one({ Task: "Sum", skills: "a, b", actionSequence: "read -> add → write", "Root Cause": "x" }),
    ).toMatchObject({
      skills: [{ skill: "a" }, { skill: "b" }],
      actions: [{ name: "read" }, { name: "add" }, { name: "write" }],
      rootCause: "x",
    });
    expect(one({ task: "Sum", action_sequence: [{ tool: "add", args: { n: 1 }, error: "NaN" }] }).actions).toEqual([
      { name: "add", input: '{"n":1}', result: "NaN", failed: true },
    ]);
  });

  it.each([
    [{ success: true }, /item 2 has no "task"/],
    [{ task: "x", success: "maybe" }, /item 2: "success" must be true or false/],
    [{ task: "x", action_sequence: [{}] }, /"action_sequence\[0\]" must be a name/],
    [{ task: "x", at: "01/02/2026" }, /"at" must be a time/],
    ["x", /item 2 must be an object/],
  ])("names the place of %j", (bad, message) => expect(() => read([{ task: "ok" }, bad])).toThrow(message));
});

describe("trajectories", () => {
  const call = (id, name, input) => ({ id, type: "function", function: { name, arguments: JSON.stringify(input) } });
  const messages = [
    { role: "system", content: "Be kind." },
    { role: "user", content: [{ type: "text", text: "Refund order 7" }] },
    {
      role: "assistant",
      content: null,
      tool_calls: [call("a", "Skill", { skill: "refunds" }), call("b", "refund", { id: 7 })],
    },
    { role: "tool", tool_call_id: "b", content: "Error: no such order" },
    { role: "tool", tool_call_id: "a", content: "ok" },
  ];

  it("reads a bare conversation, and guesses no outcome", () => {
    expect(read(messages)).toMatchObject([
      {
        task: "Refund order 7",
        outcome: "unknown",
        skills: [{ skill: "refunds" }],
        actions: [
          { result: "ok", failed: false },
          { name: "refund", input: '{"id":7}', failed: true },
        ],
      },
    ]);
  });

  it("takes a checker's reward, and gives the same run the same id", () => {
    const run = { task: "11", reward: 0, feedback: "Wrong order refunded", messages };
    expect(one(run)).toMatchObject({
      id: one(run).id,
      task: "Refund order 7",
      outcome: "failure",
      failure: run.feedback,
    });
    expect(one({ ...run, trial: 2 }).id).not.toBe(one(run).id);
  });

  it("reads ATIF", () => {
    const agent = {
      ...{ source: "agent", message: "", timestamp: "2026-03-01T09:30:00Z" },
      tool_calls: [{ tool_call_id: "c", function_name: "f", arguments: {} }],
      observation: { results: [{ source_call_id: "c", content: "no", extra: { tool_result_is_error: true } }] },
    };
    const document = {
      schema_version: "ATIF-v1.7",
      session_id: "s",
      steps: [{ source: "user", message: "Fix it" }, agent],
    };
    expect(one(document, { skills: ["fixing"], success: true })).toMatchObject({
      ...{ task: "Fix it", session: "s", at: Date.UTC(2026, 2, 1, 9, 30), outcome: "success" },
      skills: [{ skill: "fixing" }],
      actions: [{ name: "f", result: "no", failed: true }],
    });
  });
});
