import { describe, expect, it } from "vitest";
import { call } from "../../support/history.js";
import { scratch, workspaceOn } from "../../support/scratch.js";
import { proposeLine, teamSkills } from "../../support/team.js";
import { usePostgres } from "../team/cluster.js";
import { act, button, go, pageAs, sees, serve } from "./browser.js";

const team = usePostgres();

/** Each gives a workspace on the library, and the server that each reviewer uses. */
const setups = {
  async "one server"() {
    const workspace = workspaceOn(scratch(teamSkills));
    const server = await serve(workspace);
    return { workspace, servers: [server, server] };
  },
  async "two servers on PostgreSQL"() {
    const cluster = await team();
    const workspace = cluster.member();
    await call(workspace, "team/push", { folder: scratch(teamSkills) });
    return { workspace, servers: [await cluster.server(), await cluster.server()] };
  },
};

/** Opens a dialog now. What it returns confirms it, and waits for the refusal. */
async function begin(page, name) {
  await button(page, name).first().click();
  const dialog = page.getByRole("dialog");
  return async (refusal) => {
    await button(dialog, name).click();
    await dialog.getByRole("alert").getByText(refusal).waitFor();
  };
}

describe.each(Object.keys(setups))("on %s", (setup) => {
  async function reviewers() {
    const { workspace, servers } = await setups[setup]();
    const [ann, bo] = [await pageAs(servers[0], "ann", "reviewer"), await pageAs(servers[1], "bo", "reviewer")];
    const open = (id) => Promise.all([ann, bo].map((page) => go(page, `review?id=${id}`)));
    const show = (id) => call(workspace, "proposals/show", { id });
    async function approved(line) {
      const id = await proposeLine(workspace, line);
      await call(workspace, "proposals/approve", { id });
      return id;
    }
    return { workspace, servers, ann, bo, open, show, approved };
  }

  it("tells the second of two who roll back, and keeps the change before", async () => {
    const { ann, bo, open, show, approved } = await reviewers();
    const first = await approved("3. First.");
    await open(await approved("4. Second."));
    const confirm = await begin(bo, "Roll back");
    await act(ann, "Roll back");
    await confirm(/changed by ann at .* UTC, and is now rolled back/);
    expect(await show(first)).toMatchObject({ status: "registered", undoable: true });
  });

  it("does not register a rolled-back proposal from an earlier page", async () => {
    const { workspace, ann, bo, open, show } = await reviewers();
    const id = await proposeLine(workspace, "3. More.");
    await open(id);
    const confirm = await begin(bo, "Approve");
    await act(ann, "Approve");
    await act(ann, "Roll back");
    await confirm(/Rolled back by ann/);
    expect((await show(id)).status).toBe("rolled-back");
  });

  it("keeps the first rejection's reason, and the second reviewer's typed text", async () => {
    const { workspace, ann, bo, open, show } = await reviewers();
    const id = await proposeLine(workspace, "3. More.");
    await open(id);
    const confirm = await begin(bo, "Reject");
    await bo.getByLabel("Why").fill("too long");
    await button(ann, "Reject").click();
    await ann.getByLabel("Why").fill("重复");
    await ann.keyboard.press("Enter");
    await sees(ann, "Rejected by ann: 重复");
    await confirm(/Rejected by ann: 重复/);
    expect(await bo.getByLabel("Why").inputValue()).toBe("too long");
    expect((await show(id)).reason).toBe("Rejected by ann: 重复");
  });

  it("lets exactly one of several decisions through that arrive at once", async () => {
    const { workspace, servers } = await setups[setup]();
    const race = async (calls) => {
      const answers = await Promise.all(
        calls.flatMap(([path, input]) => servers.map((server) => server.call(path, input))),
      );
      const refused = answers.filter(({ status }) => status !== 200).map(({ json }) => json.error.code);
      expect(refused).toEqual(Array(answers.length - 1).fill("state.moved"));
    };
    const seen = async (id) => ({ id, seen: (await servers[0].call("/api/proposals/show", { id })).json.state });
    for (let round = 0; round < 4; round++) {
      const id = await proposeLine(workspace, `Approved ${round}.`);
      await race([["/api/proposals/approve", await seen(id)]]);
      await call(workspace, "proposals", {});
      workspace.catalog.invalidate();
      const contested = await seen(await proposeLine(workspace, `Contested ${round}.`));
      await race([
        ["/api/proposals/reject", contested],
        ["/api/proposals/approve", { ...contested, probation: true }],
      ]);
      await servers[0].call("/api/proposals/reject", { id: contested.id });
      const { state } = (await servers[1].call("/api/skills/detail", { skill: "invoices" })).json;
      await race([["/api/rollback", { skill: "invoices", seen: state }]]);
      await call(workspace, "proposals", {});
      workspace.catalog.invalidate();
    }
  });
});
