import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { MockEmbeddingModelV3 } from "ai/test";
import { describe, expect, it, vi } from "vitest";
import { cli, scratch, skill, workspaceOn, writeFiles } from "../../../test/support/scratch.js";
import { conceptVector, serve, staticModel } from "../../../test/support/tiny-models.js";
import { unit } from "./arithmetic.js";
import { vectorsFolder } from "./corpus.js";
import { rowOf, VectorTable } from "./vector-table.js";

const library = {
  ...skill("thumbs", "Resizes photos."),
  ...skill("payables", "Pays invoices."),
  ...skill("outlook", "Forecasts sales."),
  ...skill("secret", "Translates letters.", { "disable-model-invocation": true }),
};
const chosen = async ({ router }, request, options) =>
  (await router.route(request, options)).skills.map(({ name }) => name);

function countingModel() {
  const seen = [];
  const doEmbed = async ({ values }) => {
    seen.push(...values);
    return { embeddings: values.map(conceptVector), warnings: [] };
  };
  return { seen, embeddingModel: new MockEmbeddingModelV3({ maxEmbeddingsPerCall: 100, doEmbed }) };
}

describe("routing by vectors", () => {
  it.each([
    ["shrink my pictures", ["thumbs"]],
    ["帮我预测销量", ["outlook"]],
    ["shrink my pictures, and also settle the bills", ["payables", "thumbs"]],
    ["put this into French", []],
    ["good evening", []],
  ])("%s", async (request, expected) => {
    const workspace = workspaceOn(scratch(library), { settings: { embedder: scratch(staticModel) } });
    expect((await chosen(workspace, request)).sort()).toEqual(expected);
  });

  it("embeds only what changed, whichever library or process saw it first", async () => {
    const { seen, embeddingModel } = countingModel();
    const [skills, home] = [scratch(library), scratch()];
    await workspaceOn(scratch(library), { home, embeddingModel }).router.index();
    seen.length = 0;
    const workspace = workspaceOn(skills, { home, embeddingModel });
    await workspace.router.index();
    expect(seen).toEqual([]);
    writeFiles(skills, skill("thumbs", "Translates captions."));
    expect(await chosen(workspace, "into French")).toEqual(["thumbs"]);
    expect(seen).toEqual([expect.stringContaining("captions"), expect.stringContaining("French")]);
  });

  it("embeds again what a damaged file held", async () => {
    const options = { home: scratch(), settings: { embedder: scratch(staticModel) } };
    await workspaceOn(scratch(library), options).router.index();
    const files = readdirSync(vectorsFolder(options.home), { recursive: true, withFileTypes: true });
    for (const file of files.filter((each) => each.isFile()))
      writeFileSync(join(file.parentPath, file.name), "damaged!!!");
    expect(await chosen(workspaceOn(scratch(library), options), "shrink my pictures")).toEqual(["thumbs"]);
  });

  it("answers by keywords, and says so, while another process embeds a large library", async () => {
    const home = scratch({ "settings.json": '{"embedAtOnceCharacters": 10}' });
    const route = ["route", "缩小照片", "--json", "--home", home, "--skills", scratch(library)];
    const options = { env: { REPERTOIRE_EMBEDDER: scratch(staticModel) } };
    const first = await cli(route, options);
    expect(first.json().skills).toEqual([]);
    expect(first.stderr).toContain("in the background");
    const isClaimed = () =>
      readdirSync(join(home, "cache"), { recursive: true }).some((path) => path.includes("embedding-"));
    await vi.waitFor(() => expect(isClaimed()).toBe(false), { timeout: 25_000, interval: 100 });
    expect((await cli(route, options)).json().skills).toMatchObject([{ name: "thumbs" }]);
  });

  it.each([
    ["resize photos", []],
    ["use the payables skill", []],
    ["go on", []],
    ["shrink my pictures", ["shrink my pictures"]],
    ["resize photos, and also settle the bills", expect.arrayContaining(["settle the bills"])],
  ])("embeds only what keywords leave open: %s", async (request, embedded) => {
    const { seen, embeddingModel } = countingModel();
    const workspace = workspaceOn(scratch(library), { embeddingModel });
    await workspace.router.index();
    seen.length = 0;
    await chosen(workspace, request);
    expect(seen.map((text) => text.replace("A tool for: ", ""))).toEqual(embedded);
    seen.length = 0;
    await chosen(workspace, request);
    expect(seen).toEqual([]);
  });

  it("embeds a request that keywords are sure of, once its skill has failed", async () => {
    const { seen, embeddingModel } = countingModel();
    const workspace = workspaceOn(scratch(library), { embeddingModel });
    await workspace.record([
      { task: "shrink pictures", source: "test", skills: [{ skill: "thumbs" }], outcome: "failure" },
    ]);
    await workspace.router.index();
    await chosen(workspace, "resize photos");
    expect(seen.at(-1)).toContain("resize photos");
  });

  it("embeds the most used skills first", async () => {
    const { seen, embeddingModel } = countingModel();
    const [skills, home] = [scratch(library), scratch()];
    const task = { task: "the usual photos", source: "test", skills: [{ skill: "thumbs" }], outcome: "success" };
    await workspaceOn(skills, { home }).record([task]);
    await workspaceOn(skills, { home, embeddingModel }).router.index();
    expect(seen.find((text) => /\((?:thumbs|payables|outlook)\)/.test(text))).toContain("thumbs");
  });

  it("routes with the vectors that it has so far, and finds the other skills by keywords", async () => {
    const { embeddingModel } = countingModel();
    const fillers = Array.from({ length: 50 }, (_, at) => skill(`filler-${at}`, "Translates letters."));
    const [skills, home] = [scratch(Object.assign({}, ...fillers, skill("thumbs", "Resizes photos."))), scratch()];
    await workspaceOn(skills, { home, embeddingModel }).router.index();
    writeFiles(skills, skill("outlook", "Forecasts sales."));
    const settings = { embedAtOnceCharacters: 0, embedInBackground: false };
    const workspace = workspaceOn(skills, { home, embeddingModel, settings });
    expect(await chosen(workspace, "缩小照片")).toEqual(["thumbs"]);
    expect(await chosen(workspace, "预测销量")).toEqual([]);
    expect(await chosen(workspace, "forecast sales")).toEqual(["outlook"]);
  });

  it("waits for a large library when asked to", async () => {
    const settings = { embedder: scratch(staticModel), embedAtOnceCharacters: 0, embedInBackground: false };
    const workspace = workspaceOn(scratch(library), { settings });
    expect(await chosen(workspace, "缩小照片")).toEqual([]);
    expect(await chosen(workspace, "缩小照片", { wait: true })).toEqual(["thumbs"]);
  });

  it("uses an OpenAI-compatible service, sends it no secret, and outlives its failure", async () => {
    const received = [];
    let isDown = false;
    const embedderUrl = await serve(async (request, response) => {
      const { input } = await json(request);
      received.push(request.headers.authorization, ...input);
      const data = input.map((text) => ({ embedding: conceptVector(text) }));
      response.writeHead(isDown ? 503 : 200, { "content-type": "application/json" }).end(JSON.stringify({ data }));
    });
    const notices = [];
    const workspace = workspaceOn(scratch(library), {
      settings: { embedderUrl, embedder: "tiny" },
      variables: { REPERTOIRE_EMBEDDER_KEY: "key" },
      onNotice: (notice) => notices.push(notice),
    });
    expect(await chosen(workspace, "shrink my pictures with password=hunter2hunter2")).toEqual(["thumbs"]);
    expect(received[0]).toBe("Bearer key");
    expect(received.join()).not.toContain("hunter2");
    isDown = true;
    expect(await chosen(workspace, "the photos from last night are far too heavy to mail")).toEqual(["thumbs"]);
    expect(notices).toEqual([expect.stringContaining("by keywords for now")]);
  });

  it("says once what a model would add, when keywords find nothing", async () => {
    const [skills, home, notices] = [scratch(library), scratch(), []];
    const open = (settings) => workspaceOn(skills, { home, settings, onNotice: (notice) => notices.push(notice) });
    await chosen(open(), "resize photos");
    await chosen(open({ embedder: "none" }), "缩小照片");
    expect(notices).toEqual([]);
    for (const workspace of [open(), open()]) await chosen(workspace, "缩小照片");
    expect(notices).toEqual([expect.stringContaining("model pull")]);
    expect(existsSync(vectorsFolder(home))).toBe(false);
  });
});

it("finds the nearest rows of a table that is too large to compare whole", () => {
  const pointAt = (index, noise = 0) => ({
    vector: unit(
      Float32Array.from({ length: 70 }, (_, axis) => Math.sin((index + 1) * (axis + 1) ** 2) + noise * Math.cos(axis)),
    ),
    unspaced: 0,
  });
  const rows = Array.from({ length: 3_000 }, (_, index) => rowOf(pointAt(index)));
  const table = new VectorTable(rows, 70);
  for (const index of [0, 1_234, 2_999])
    expect(table.nearest(pointAt(index, 0.5), 1, (cosine) => cosine)).toEqual([index]);
});
