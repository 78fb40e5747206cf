import fc from "fast-check";
import { expect, it } from "vitest";
import { RepertoireError } from "../../src/base/errors.js";
import { answerHook } from "../../src/doors/hook/answer.js";
import { lessonOf } from "../../src/evolve/hints/lesson.js";
import { readHint } from "../../src/evolve/hints/read-hint.js";
import { tasksFromRecords } from "../../src/evolve/observe/read-records.js";
import { readHookEvent } from "../../src/hosts/hook-events.js";
import { hostsWith } from "../../src/hosts/registry.js";
import { prepareTask } from "../../src/records/prepare.js";
import { hookSkills } from "../support/hooks.js";
import { scratch, workspaceOn } from "../support/scratch.js";

const runs = { seed: 1, numRuns: 300 };
const words = (list) => fc.constantFrom(...list.split(" "));

/** JSON with the keys and words that a reader looks for, in shapes that it does not expect. */
function jsonWith(keys, texts) {
  const { object } = fc.letrec((tie) => ({
    object: fc.dictionary(words(keys), tie("value"), { maxKeys: 6, noNullPrototype: true }),
    value: fc.oneof(
      { maxDepth: 4 },
      words(`${texts} __proto__ constructor`),
      fc.jsonValue({ maxDepth: 1 }),
      tie("object"),
      fc.array(tie("value"), { maxLength: 3 }),
    ),
  }));
  return object;
}

async function mayRefuse(work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof RepertoireError)) throw error;
  }
}

it("stores or refuses any record", async () => {
  const store = workspaceOn(scratch(hookSkills));
  const keys =
    "task skills action_sequence success failure root_cause patch id at timestamp messages steps role content tool_calls function name arguments source message observation results score";
  const record = fc
    .tuple(words("task messages steps"), jsonWith(keys, "user assistant agent tool pdf-merge"))
    .map(([first, rest]) => ({
      [first]: first === "task" ? "merge pdf" : [rest, { role: "user", source: "user", content: "a", message: "a" }],
      ...rest,
    }));
  await fc.assert(
    fc.asyncProperty(record, (value) =>
      mayRefuse(() => store.record(tasksFromRecords([{ value, where: "Record" }]).map(prepareTask))),
    ),
    runs,
  );
});

it("answers or refuses any event of any host", async () => {
  const workspace = workspaceOn(scratch(hookSkills));
  const events = hostsWith("hooks").flatMap(({ name: host, hooks: { events } }) =>
    Object.keys(events).map((name) => [host, name]),
  );
  const keys =
    "session_id conversation_id prompt tool_name tool_input tool_response tool_output error source command skill file_path content text agent_id";
  const fields = jsonWith(keys, "Skill Bash pdf-merge /pdf-merge compact ../../x");
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...events), fields, ([host, hook_event_name], given) =>
      mayRefuse(async () => {
        const event = readHookEvent(host, JSON.stringify({ session_id: "s", ...given, hook_event_name }));
        const { json, keep } = await answerHook(workspace, event);
        keep();
        expect(JSON.parse(json)).toBeTypeOf("object");
      }),
    ),
    runs,
  );
});

it("reads any hint and any correction", () => {
  const piece = words(
    'add insert move step before after first then 2 -1 999 ` " ( [ \\ * , . : \n 在 第 二 步 之前 增加 不要 \ud800',
  );
  const text = fc
    .tuple(fc.array(piece, { maxLength: 12 }), fc.constantFrom(" ", ""))
    .map(([pieces, gap]) => pieces.join(gap));
  fc.assert(
    fc.property(text, fc.boolean(), (given, aboutSteps) => {
      expect(readHint(given, aboutSteps)).toBeTypeOf("object");
      expect(lessonOf(given)).toBeTypeOf("object");
    }),
    runs,
  );
});
