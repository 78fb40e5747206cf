import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cli, projectRoot, scratch, skill } from "../../test/support/scratch.js";
import { COMMIT, serve, startHub, startProxy, staticModel } from "../../test/support/tiny-models.js";
import { resolveEnvironment } from "../base/settings/environment.js";
import { modelStatus, pullEmbeddingModel } from "./embedding-model.js";
import { DEFAULT_EMBEDDER } from "./find-embedder.js";
import { NATIVE, PORTABLE } from "./runtime-packages.js";

const NAME = "someone/tiny";
const WEIGHTS = "model.safetensors";
const environmentFor = ({ url }, embedder = NAME, more = {}) =>
  resolveEnvironment({
    home: scratch(),
    variables: { HF_ENDPOINT: `${url}/`, REPERTOIRE_EMBEDDER: embedder, ...more },
  });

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

  it("stays at the revision that it first pulled", async () => {
    const hub = await startHub(NAME, staticModel);
    const environment = environmentFor(hub);
    const { folder } = await pullEmbeddingModel(environment);
    hub.main = "d".repeat(40);
    writeFileSync(join(folder, WEIGHTS), "damaged");
    hub.asked.length = 0;
    await pullEmbeddingModel(environment);
    expect(hub.asked).toEqual([expect.stringContaining(`/tree/${COMMIT}`), `/${NAME}/resolve/${COMMIT}/${WEIGHTS}`]);
  });

  it("takes no other content for the default model, whatever a mirror lists", async () => {
    const { name } = DEFAULT_EMBEDDER;
    const hub = await startHub(name, { ...staticModel, "config.json": staticModel["config.json"].padEnd(1_216) });
    await expect(pullEmbeddingModel(environmentFor(hub, ""))).rejects.toThrow(/config.json.*checksum/);
    expect(hub.asked.slice(0, 2)).toEqual([
      expect.stringMatching(/resolve\/[\da-f]{40}\/config.json$/),
      `/${name}/resolve/main/config.json`,
    ]);
  });

  it("goes through a proxy, except to the hosts of NO_PROXY", async () => {
    const [hub, proxy] = [await startHub(NAME, staticModel), await startProxy()];
    const HTTP_PROXY = proxy.url.replace("http://", "me:secret@");
    await pullEmbeddingModel(environmentFor(hub, NAME, { HTTP_PROXY, NO_PROXY: "example.com, 127.0.0.1" }));
    expect(proxy.seen).toEqual([]);
    hub.asked.length = 0;
    await pullEmbeddingModel(environmentFor(hub, NAME, { HTTP_PROXY }));
    expect(proxy.seen).toEqual(hub.asked.map(() => [new URL(hub.url).host, `Basic ${btoa("me:secret")}`]));
  });

  it("refuses a proxy that is no URL, without showing its password", async () => {
    const environment = environmentFor(await startHub(NAME, staticModel), NAME, { https_proxy: "me:secret@:x" });
    await expect(pullEmbeddingModel(environment)).rejects.toThrow(/^HTTPS_PROXY must be a URL such as [^@]*$/);
  });

  it("pins the runtimes that the tests run", () => {
    const locked = Object.values(JSON.parse(readFileSync(join(projectRoot, "package-lock.json"), "utf8")).packages);
    for (const { version, integrity } of [NATIVE, NATIVE.common, PORTABLE, PORTABLE.common]) {
      expect(locked).toContainEqual(expect.objectContaining({ version, integrity }));
    }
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
