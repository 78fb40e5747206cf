import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cli, scratch, skill } from "../../test/support/scratch.js";
import { serve, startHub, staticModel } from "../../test/support/tiny-models.js";
import { resolveEnvironment } from "../base/settings/environment.js";
import { modelStatus, pullEmbeddingModel } from "./embedding-model.js";

const NAME = "someone/tiny";
const WEIGHTS = "model.safetensors";
const environmentFor = ({ url }, embedder = NAME) =>
  resolveEnvironment({ home: scratch(), variables: { HF_ENDPOINT: `${url}/`, REPERTOIRE_EMBEDDER: embedder } });

describe("model pull", () => {
  it("fetches what is needed once, and routing then uses it", async () => {
    const hub = await startHub(NAME, { ...staticModel, "pytorch_model.bin": "not needed" });
    const env = { HF_ENDPOINT: hub.url, REPERTOIRE_EMBEDDER: NAME, REPERTOIRE_MODELS: scratch() };
    const route = [
      "route",
      "缩小照片",
      "--json",
      "--skills",
      scratch(skill("thumbs", "Resizes photos.")),
      "--home",
      scratch(),
    ];
    const before = await cli(route, { env });
    expect(before.json().skills).toEqual([]);
    expect(before.stderr).toContain("model pull");

    expect((await cli(["model", "pull", "--json"], { env })).json()).toMatchObject({ name: NAME, ready: true });
    await cli(["model", "pull"], { env });
    expect(hub.downloads.map(({ path }) => path).sort()).toEqual(Object.keys(staticModel).sort());
    expect((await cli(route, { env })).json().skills).toMatchObject([{ name: "thumbs" }]);
  });

  it("goes on from where a broken download stopped", async () => {
    let isBroken = true;
    const hub = await startHub(NAME, staticModel, (path, bytes, response) => {
      if (isBroken && path === WEIGHTS) return response.end(bytes.subarray(0, 100));
    });
    const environment = environmentFor(hub);
    await expect(pullEmbeddingModel(environment)).rejects.toThrow(/closed early.*again/);
    expect(modelStatus(environment).ready).toBe(false);
    isBroken = false;
    expect(await pullEmbeddingModel(environment)).toMatchObject({ ready: true });
    expect(hub.downloads.filter(({ path }) => path === WEIGHTS).map(({ from }) => from)).toEqual([0, 100, 200, 300]);
  });

  it("refuses a file that does not match its checksum", async () => {
    const hub = await startHub(
      NAME,
      staticModel,
      (path, bytes, response) => path === WEIGHTS && response.end(Buffer.alloc(bytes.length)),
    );
    const environment = environmentFor(hub);
    await expect(pullEmbeddingModel(environment)).rejects.toThrow(/checksum/);
    expect(modelStatus(environment).ready).toBe(false);
  });

  it("mends a file that was damaged since", async () => {
    const hub = await startHub(NAME, staticModel);
    const environment = environmentFor(hub);
    const { folder } = await pullEmbeddingModel(environment);
    writeFileSync(join(folder, WEIGHTS), "damaged");
    hub.downloads.length = 0;
    await pullEmbeddingModel(environment);
    expect(hub.downloads).toEqual([{ path: WEIGHTS, from: 0 }]);
  });

  it("says why a hub cannot be reached", async () => {
    const url = await serve((request) => request.socket.destroy());
    await expect(pullEmbeddingModel(environmentFor({ url }))).rejects.toThrow(/other side closed|ECONNRESET/);
  });

  it("names a model that the hub lacks, and a name that is none", async () => {
    const hub = await startHub(NAME, staticModel);
    await expect(pullEmbeddingModel(environmentFor(hub, "someone/else"))).rejects.toThrow(
      /no model named someone\/else/,
    );
    await expect(pullEmbeddingModel(environmentFor(hub, "../nowhere"))).rejects.toThrow(
      /neither a folder nor a hub name/,
    );
  });
});
