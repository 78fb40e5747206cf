import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { writeOpenApi } from "../../scripts/write-openapi.js";
import { openLibrary } from "../../src/index.js";
import { operations } from "../../src/operations/registry.js";
import { recentRequests } from "../../src/records/requests.js";
import { findTasks } from "../../src/records/tasks.js";
import { makeHistory } from "../support/history.js";
import { cli, scratch, skill, workspaceOn } from "../support/scratch.js";
import { client, serverOn, spawnServer } from "../support/serve.js";
import { teamSkills } from "../support/team.js";

const skills = () =>
  scratch({
    ...skill("merge-pdf", "Merge and split PDF documents.", { triggers: ["merge pdf"] }),
    ...skill("sales-forecast", "建立模型预测销量。", { triggers: ["预测销量"] }),
  });
const start = (settings = {}) => serverOn(workspaceOn(skills(), { settings }));
const served = operations.filter(({ role }) => role !== "local");

beforeAll(writeOpenApi);

describe("serve", () => {
  it("answers as the command does, keeps what it routed, and stops cleanly", async () => {
    const [folder, home] = [skills(), scratch()];
    const place = ["--skills", folder, "--home", home];
    const server = await spawnServer(place);
    onTestFinished(() => server.stop());
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    const answer = await server.call("/api/route", { request: "帮我预测销量" });
    expect(answer.json.skills[0].name).toBe("sales-forecast");

    const taken = await cli(["serve", "--port", new URL(server.url).port, ...place]);
    expect([taken.code, taken.stderr]).toEqual([1, expect.stringContaining("in use")]);
    expect((await server.call("/api/whoami")).status).toBe(200);

    expect(await server.stop()).toBe(0);
    const events = server
      .stderr()
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).event);
    expect(events).toEqual(expect.arrayContaining(["listening", "stopped"]));
    const kept = await recentRequests(await workspaceOn(folder, { home }).store(), 10);
    expect(kept.map(({ request }) => request)).toEqual(["帮我预测销量"]);
    expect(answer.json).toEqual((await cli(["route", "帮我预测销量", "--json", ...place])).json());
  });

  it("finishes a request that began before it was told to stop", async () => {
    const { url, token, close } = await start();
    const headers = { authorization: `Bearer ${token}`, expect: "100-continue" };
    const slow = request(`${url}/api/route`, { method: "POST", headers });
    await once(slow, "continue");
    const closed = close();
    slow.end(JSON.stringify({ request: "merge pdf" }));
    const [response] = await once(slow, "response");
    expect(response.resume().statusCode).toBe(200);
    await closed;
  });

  it("describes every served operation, and serves no local one", async () => {
    const { call } = await start();
    const document = (await call("/api/openapi.json")).json;
    expect(Object.keys(document.paths).sort()).toEqual(served.map(({ name }) => `/api/${name}`).sort());
    expect(document.components.schemas.route.required).toEqual(["request"]);
    for (const [, pointer] of JSON.stringify(document).matchAll(/"\$ref":"#\/([^"]+)"/g)) {
      expect(pointer.split("/").reduce((node, key) => node?.[key], document)).toBeDefined();
    }
    for (const { name } of operations.filter(({ role }) => role === "local")) {
      expect((await call(`/api/${name}`, {})).status).toBe(404);
    }
  });

  it("answers with the fields that OpenAPI gives for each result", async () => {
    const workspace = workspaceOn(scratch(teamSkills));
    const id = await makeHistory(workspace);
    const { call } = await serverOn(workspace);
    const { paths } = (await call("/api/openapi.json")).json;
    const [proposal] = (await call("/api/proposals", {})).json.proposals;
    const inputs = { "proposals/show": { id: proposal.id }, reference: { skill: "invoices", path: "SKILL.md" } };
    const general = { request: "supplier invoices", explain: true, skill: "invoices", id };
    let checked = 0;
    for (const { name } of served) {
      const { schema } = paths[`/api/${name}`].post.responses[200].content["application/json"];
      expect(Object.keys(schema.properties), name).not.toEqual([]);
      const { status, json } = await call(`/api/${name}`, inputs[name] ?? general);
      if (status !== 200) continue;
      expect(z.fromJSONSchema(schema).safeParse(json).error, name).toBeUndefined();
      expect(Object.keys(schema.properties), name).toEqual(expect.arrayContaining(Object.keys(json)));
      checked++;
    }
    expect(checked).toBeGreaterThan(25);
  });

  it("goes on routing for tokens in use while its database is away", async () => {
    const workspace = workspaceOn(skills(), { settings: { tokenCacheSeconds: 0 } });
    const { call, as, log } = await serverOn(workspace);
    const newcomer = await as("agent");
    await (await workspace.store()).destroy();
    expect((await call("/api/route", { request: "merge pdf" })).json.skills[0].name).toBe("merge-pdf");
    expect([(await newcomer("/api/whoami")).status, (await call("/readyz")).status]).toEqual([503, 503]);
    const failed = await call("/api/tokens/list", {});
    expect([failed.status, failed.json.error.message]).toEqual([500, expect.not.stringContaining("destroyed")]);
    expect(log.at(-1)).toMatchObject({ level: "error", error: expect.stringContaining("destroyed") });
  });

  it("starts from the library, and leaves the program's globals alone", async () => {
    const library = await openLibrary({ skills: [skills()], home: scratch() });
    const { url, close } = await library.serve({ port: 0 });
    expect(await fetch(`${url}/healthz`)).toBeInstanceOf(Response);
    expect((await fetch(`${url}/healthz`, { method: "HEAD" })).status).toBe(200);
    expect((await fetch(`${url}/healthz`)).status).toBe(200);
    await close();
    await library.close();
  });

  it("reports health to anyone, and metrics to a token", async () => {
    const { url, call } = await start();
    for (const path of ["/healthz", "/readyz"]) expect((await client(url)(path)).json).toEqual({ status: "ok" });
    expect((await client(url)("/metrics")).status).toBe(401);
    await call("/api/route", { request: "merge pdf" });
    await call("/api/made-up", {});
    const { text } = await call("/metrics");
    expect(text).toContain('repertoire_http_requests_total{route="/api/route",status="200"} 1');
    expect(text).toContain("repertoire_skills 2");
    expect(text).not.toContain("made-up");
  });
});

describe("tokens", () => {
  it("are needed for every operation, in the role that it names", async () => {
    const { url, as } = await start();
    const callers = { agent: await as("agent"), reviewer: await as("reviewer") };
    for (const { name, role } of served) {
      expect((await client(url)(`/api/${name}`, {})).status, name).toBe(401);
      expect((await client(url, "rep_wrong")(`/api/${name}`, {})).status, name).toBe(401);
      if (role !== "agent") expect((await callers.agent(`/api/${name}`, {})).status, name).toBe(403);
      if (role === "admin") expect((await callers.reviewer(`/api/${name}`, {})).status, name).toBe(403);
    }
    expect((await callers.reviewer("/api/list", {})).json.skills).toHaveLength(2);
  });

  it("put their holder's name on changes and in the log, and are kept only as hashes", async () => {
    const workspace = workspaceOn(skills());
    const { as, log, token } = await serverOn(workspace);
    const made = (await (await as("admin", "李雷"))("/api/tokens/create", { name: "ci" })).json;
    expect(made).toMatchObject({ createdBy: "李雷", role: "agent" });
    expect(log.at(-1)).toMatchObject({ event: "request", route: "/api/tokens/create", actor: "李雷", status: 200 });
    const stored = readdirSync(workspace.home).filter((name) => name.startsWith("repertoire.db"));
    const traces = [JSON.stringify(log), ...stored.map((name) => readFileSync(join(workspace.home, name), "latin1"))];
    for (const secret of [token, made.token]) expect(traces.join().includes(secret)).toBe(false);
  });

  it("replace only their holder's records, and count an id once", async () => {
    const workspace = workspaceOn(skills());
    const { as } = await serverOn(workspace);
    const [first, second] = [await as("agent", "first"), await as("agent", "second")];
    const record = (call, ...tasks) => call("/api/record", { records: tasks.map((task) => ({ id: "1", task })) });
    expect((await record(first, "early", "late")).json).toMatchObject({ recorded: 1, unknown: 1 });
    await record(second, "other");
    await record(second, "again");
    expect((await findTasks(await workspace.store())).map(({ task }) => task).sort()).toEqual(["again", "late"]);
  });

  it("change another's run only with a reviewer's role", async () => {
    const { as } = await serverOn(workspaceOn(scratch(teamSkills)));
    const [owner, other, reviewer] = [await as("agent", "owner"), await as("agent", "other"), await as("reviewer")];
    const { id } = (await owner("/api/runs/start", { skill: "invoices" })).json;
    for (const move of ["advance", "back", "rule-out", "finish"]) {
      expect((await other(`/api/runs/${move}`, { id, note: "mine" })).json.error.message).toContain("belongs to owner");
    }
    expect((await owner("/api/runs/advance", { id })).json.changed).toBe(true);
    expect((await reviewer("/api/runs/finish", { id })).json.status).toBe("closed");
  });

  it("stop working when revoked, here or from the command line", async () => {
    const workspace = workspaceOn(skills());
    const { url, call, as } = await serverOn(workspace);
    const bot = await as("agent", "bot");
    expect((await bot("/api/whoami")).json).toEqual({ name: "bot", role: "agent" });
    await call("/api/tokens/revoke", { id: "bot" });
    expect((await bot("/api/whoami")).status).toBe(401);

    const run = (...args) => cli(["token", ...args, "--home", workspace.home]);
    const reviewer = client(url, (await run("create", "ana", "--role", "reviewer")).stdout.trim());
    expect((await reviewer("/api/whoami")).json.role).toBe("reviewer");
    expect((await run("revoke", "ana")).stdout).toContain("revoked");
    await expect.poll(async () => (await reviewer("/api/whoami")).status, { timeout: 10_000 }).toBe(401);
  });

  it("expire, and a server's own works nowhere else", async () => {
    const workspace = workspaceOn(skills());
    const [one, other] = [await serverOn(workspace), await serverOn(workspace)];
    expect((await client(other.url, one.token)("/api/whoami")).status).toBe(401);
    const { token } = (await one.call("/api/tokens/create", { name: "brief", days: 1e-12 })).json;
    await expect.poll(async () => (await client(one.url, token)("/api/whoami")).status).toBe(401);
  });
});

describe("guards", () => {
  it("refuse other sites even with a token", async () => {
    const { call } = await start();
    for (const headers of [{ host: "other.example" }, { origin: "https://other.example" }]) {
      expect((await call("/api/list", {}, { headers })).status).toBe(403);
      expect((await call("/", undefined, { headers })).status).toBe(403);
    }
  });

  it("serve no operation whose input names a command or a place on the server", async () => {
    const { schemas } = (await (await start()).call("/api/openapi.json")).json.components;
    const risky =
      /^(?:.*(?:command|cmd|evaluator|checker|script|dir|directory|folder|file|path|url|database)|cwd|home)s?$/i;
    const named = [];
    for (const [operation, schema] of Object.entries(schemas)) {
      JSON.stringify(schema, (key, value) => {
        if (key === "properties")
          named.push(
            ...Object.keys(value)
              .filter((field) => risky.test(field))
              .map((field) => `${operation}.${field}`),
          );
        return value;
      });
    }
    // The first two are only compared with globs. The others name files within one skill, and cannot leave it.
    expect(named).toEqual([
      "route.files",
      "context.files",
      "reference.path",
      "proposalsEdit.files",
      "proposalsEdit.path",
      "teamReceive.files",
      "teamReceive.path",
    ]);
  });

  it("take a path for a name that matches nothing", async () => {
    const folder = scratch({ ...skill("skills/ocr", "Read scans."), ...skill("outside", "A private note.") });
    const { call } = await serverOn(workspaceOn(join(folder, "skills")));
    const [name] = (await call("/api/list", {})).json.skills.map((listed) => listed.name);
    for (const path of [join(folder, "outside"), "../outside", "../../outside"]) {
      const calls = ["show", "skills/detail", "runs/start", "rollback"].map((called) => [called, { skill: path }]);
      calls.push(["reference", { skill: name, path: `${path}/SKILL.md` }]);
      for (const [called, input] of calls) expect((await call(`/api/${called}`, input)).status, called).toBe(404);

      const content = Buffer.from(skill("sent", "Sent by an administrator.")["sent/SKILL.md"]).toString("base64");
      const files = ["SKILL.md", `${path}/planted.md`].map((file) => ({ path: file, content }));
      const received = await call("/api/team/receive", { skills: [{ name: "sent", files }] });
      expect(received.json.skills[0].result).toBe("refused");
    }
  });

  it("name what is wrong with a body", async () => {
    const { call } = await start({ maxBodyBytes: 10_000 });
    const long = { request: "x".repeat(20_000) };
    const cases = [
      ["{request:", {}, 400, "must be JSON"],
      [Buffer.from('{"request":"\xd4\xa4\xb2\xe2"}', "latin1"), {}, 400, "UTF-8"],
      [{ request: 7 }, {}, 400, "request"],
      ["null", {}, 400, "object"],
      ["[".repeat(2_000) + "]".repeat(2_000), {}, 400, "maxBodyDepth"],
      [long, {}, 413, "maxBodyBytes"],
      [long, { headers: { "transfer-encoding": "chunked" } }, 413, "maxBodyBytes"],
      [undefined, {}, 405, "POST"],
    ];
    for (const [body, options, status, words] of cases) {
      const answer = await call("/api/route", body, options);
      expect([answer.status, answer.json.error.message]).toEqual([status, expect.stringContaining(words)]);
    }
    expect((await call("/api/route", '\uFEFF{"request":"merge pdf"}')).json.skills[0].name).toBe("merge-pdf");
  });

  it("limit each token's rate without holding up another's", async () => {
    const { url, call, as, log } = await start({ rateBurst: 5, ratePerSecond: 0.01 });
    for (const caller of [await as("agent"), client(url, "rep_wrong")]) {
      const answers = await Promise.all(Array.from({ length: 20 }, () => caller("/api/whoami")));
      const refused = answers.filter(({ status }) => status === 429);
      expect(refused).toHaveLength(15);
      expect(Number(refused[0].headers["retry-after"])).toBeGreaterThan(0);
    }
    expect((await call("/api/whoami")).status).toBe(200);
    expect(log.filter(({ status }) => status === 429).length).toBeLessThan(30);
  });
});
