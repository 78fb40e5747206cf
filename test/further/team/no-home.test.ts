import { expect, it } from "vitest";
import { findTasks } from "../../../src/records/tasks.js";
import { openAiLoop } from "../../../src/run/adapters/openai-loop.js";
import { Conversation } from "../../../src/run/conversation/conversation.js";
import { newDatabase, startPostgres } from "../../support/postgres.js";
import { scratch, workspaceOn } from "../../support/scratch.js";
import { talkSkills } from "../../support/talk.js";

it("keeps a run in PostgreSQL from one process to the next, where no home can be written", async ({
  onTestFinished,
}) => {
  const postgres = await startPostgres({ durable: false });
  onTestFinished(() => postgres.remove());
  const [skills, settings] = [scratch(talkSkills), { database: await newDatabase(postgres.url) }];
  const instance = () => workspaceOn(skills, { home: "/dev/null/home", settings });
  const control = ({ ownTools: [tool] }, input) => tool.execute(input, {});

  const first = await Conversation.open(instance());
  await openAiLoop(first).request([{ role: "user", content: "reconcile invoices" }]);
  await control(first, { action: "advance", step: 1 });

  const workspace = instance();
  const second = await Conversation.open(workspace, { state: first.save() });
  await control(second, { action: "advance", step: 2 });
  await control(second, { action: "finish", success: true });
  await second.finish({ failure: "One was paid twice." });
  expect(await findTasks(await workspace.store())).toMatchObject([{ outcome: "failure", source: "run" }]);
});
