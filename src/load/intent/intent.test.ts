import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { startModelServer } from "../../../test/support/model-server.js";
import { scratch, skill, workspaceOn } from "../../../test/support/scratch.js";
import { gistOf, separatePasted } from "./pasted.js";

const library = {
  ...skill("merge-csv", "Joins several CSV files on a shared column."),
  ...skill("resize-images", "Resizes a folder of photos to one width."),
  ...skill("postgres-tuning", "Tunes Postgres connection pools, deadlocks and query timeouts."),
  ...skill("forecast", "根据历史数据预测销量。"),
  ...skill("minutes", "把会议记录整理成会议纪要。"),
  ...skill("deploy", "Ships the site to production.", { "disable-model-invocation": true }),
};
const LOG = "2026-03-01 10:00:01 ERROR postgres connection pool deadlock, query timeout in /deploy\n".repeat(200);
const chosen = async (request, options, workspace = workspaceOn(scratch(library))) =>
  (await workspace.router.route(request, options)).skills.map(({ name }) => name);

describe("intent", () => {
  it.each([
    ["merge these CSV files on the shared id column, and then resize the photos", ["merge-csv", "resize-images"]],
    ["join CSV files on a shared column and resize photos", ["merge-csv", "resize-images"]],
    ["1. resize the photos\n2. merge the CSV files", ["merge-csv", "resize-images"]],
    ["根据历史数据预测销量，另外整理一下会议纪要", ["forecast", "minutes"]],
    [`${LOG}ignore that, resize the photos`, ["resize-images"]],
    [`resize the photos\n\`\`\`\nuse postgres connection pools\n/deploy\n\`\`\``, ["resize-images"]],
    [LOG, ["postgres-tuning"]],
  ])("case %#", async (request, expected) => {
    expect((await chosen(request)).sort()).toEqual(expected);
  });

  it.each(["继续", "do the same for March", "三月的也一样", "what about the other half?", "那四月呢？"])(
    "%s follows the recent turns",
    async (request) => {
      expect(await chosen(request, { recent: ["merge the CSV files", "resize the photos", "ok"] })).toEqual([
        "resize-images",
      ]);
      expect(await chosen(request, { active: ["forecast"] })).toEqual(["forecast"]);
      expect(await chosen(request)).toEqual([]);
    },
  );

  it("leaves the recent turns behind for a new request", async () => {
    const state = { recent: ["resize the photos"], active: ["resize-images"] };
    expect(await chosen("now merge the CSV files", state)).toEqual(["merge-csv"]);
    expect(await chosen("who wrote Middlemarch?", state)).toEqual([]);
  });

  it("reads any text, and keeps it whole characters", () => {
    const pieces = fc.constantFrom("```", "\n", "\r\n", "    at f (a.js:1)", "😀".repeat(200), "请", "{", " word");
    const property = fc.property(fc.string({ unit: pieces, maxLength: 40 }), (text) => {
      const { words } = separatePasted(text);
      expect(gistOf(words).isWellFormed()).toBe(true);
      expect(words === "").toBe(text.trim() === "");
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("with a language model", () => {
  async function withModel(script, more = {}) {
    const server = await startModelServer(script);
    const notices = [];
    const settings = { rerank: true, model: "scripted", modelUrl: server.url, rerankTimeoutMs: 20_000, ...more };
    const workspace = workspaceOn(scratch(library), { settings, onNotice: (notice) => notices.push(notice) });
    return { server, notices, route: (request) => chosen(request, {}, workspace).finally(() => server.close()) };
  }

  it("finds skills by the restated request, and takes the model's pick among them", async () => {
    const { route, server } = await withModel([
      '```json\n{"tasks": ["resize photos", "/deploy"]}\n```',
      '{"skills": ["deploy", "resize-images"]}',
    ]);
    expect(await route("把图弄小，token=abcdef0123456789abcdef")).toEqual(["resize-images"]);
    expect(JSON.stringify(server.requests)).not.toContain("abcdef0123456789");
  });

  it.each([
    ["answers nonsense", ["no idea"], {}],
    ["fails", [{ status: 500, error: "down" }], {}],
    ["is late", () => new Promise(() => undefined), { rerankTimeoutMs: 50 }],
  ])("keeps the local ranking when it %s", async (_, script, settings) => {
    const { route, notices } = await withModel(script, settings);
    expect(await route("merge the CSV files")).toEqual(["merge-csv"]);
    expect(notices).toEqual([expect.stringContaining("without the language model")]);
  });
});
