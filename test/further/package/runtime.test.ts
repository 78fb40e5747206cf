import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { lazy } from "../../../src/base/lazy.js";
import { NATIVE, PORTABLE, pulledFolder } from "../../../src/models/runtime-packages.js";
import { scratch, skill } from "../../support/scratch.js";
import { encoderModel, listen, startHub, startProxy } from "../../support/tiny-models.js";
import { appWith, megabytesOf, npm, run, tarball } from "./npm.js";

const NAME = "someone/tiny";
const TOKEN = "mirror-token";
const PACKAGES = [NATIVE, NATIVE.common, PORTABLE, PORTABLE.common];
const fileOf = ({ name, version }) => `${name}-${version}.tgz`;

const realTarballs = lazy(() => {
  const folder = scratch();
  npm(folder, "pack", ...PACKAGES.map(({ name, version }) => `${name}@${version}`));
  return new Map(PACKAGES.map((pinned) => [fileOf(pinned), readFileSync(join(folder, fileOf(pinned)))]));
});

/** A company's mirror of npm and the hub, over TLS and under a name that only a proxy can reach. */
async function startMirror(hub, tarballs) {
  const keys = scratch();
  const names = "subjectAltName=DNS:mirror.test,IP:127.0.0.1";
  const request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=mirror.test", "-addext", names];
  run(keys, "openssl", ...request, "-keyout", "key", "-out", "cert");
  const fetched = [];
  const tls = { key: readFileSync(join(keys, "key")), cert: readFileSync(join(keys, "cert")) };
  const server = createServer(tls, async ({ url, headers }, response) => {
    const [, area, name] = url.split("/");
    if (area !== "npm") {
      const answer = await fetch(hub.url + url);
      return response.writeHead(answer.status).end(Buffer.from(await answer.arrayBuffer()));
    }
    if (headers.authorization !== `Bearer ${TOKEN}`) return response.writeHead(401).end();
    if (tarballs.has(name)) {
      fetched.push(name);
      return response.end(tarballs.get(name));
    }
    const versions = PACKAGES.filter((pinned) => pinned.name === name).map(({ version }) => [
      version,
      { name, version, dist: { tarball: `https://${headers.host}/npm/${fileOf({ name, version })}` } },
    ]);
    response.end(JSON.stringify({ name, versions: Object.fromEntries(versions) }));
  });
  return { port: new URL(await listen(server)).port, certificate: join(keys, "cert"), fetched };
}

async function machine({ host = "mirror.test", tarballs = realTarballs(), variables = {} } = {}) {
  const [hub, proxy] = [await startHub(NAME, encoderModel("bert")), await startProxy()];
  const mirror = await startMirror(hub, tarballs);
  const address = `//${host}:${mirror.port}`;
  const HOME = scratch({ ".npmrc": `registry=https:${address}/npm/\n${address}/npm/:_authToken=${TOKEN}\n` });
  const env = {
    PATH: process.env.PATH,
    HOME,
    HF_ENDPOINT: `https:${address}`,
    HTTPS_PROXY: proxy.url,
    NODE_EXTRA_CA_CERTS: mirror.certificate,
    npm_config_cafile: mirror.certificate,
    npm_config_update_notifier: "false",
    REPERTOIRE_EMBEDDER: NAME,
    ...variables,
  };
  const { command } = appWith(tarball);
  const skills = scratch(skill("thumbs", "Resizes photos."));
  // A stranger's project must not choose the registry.
  const cwd = scratch({ "package.json": "{}", ".npmrc": `registry=${hub.url}/stranger/` });
  const repertoire = (...args) =>
    new Promise((resolve) =>
      execFile(command, [...args, "--skills", skills], { cwd, env }, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, said: stdout + stderr }),
      ),
    );
  return { hub, proxy, mirror, env, repertoire, models: join(HOME, ".repertoire", "models") };
}

const route = ["route", "shrink a picture"];
const worked = { code: 0, said: expect.not.stringMatching(/runtime|keywords/) };

describe("the embedding runtime", { timeout: 600_000 }, () => {
  it("comes with the model through a proxy and a mirror, for this platform alone, and later without the model", async () => {
    const { hub, proxy, mirror, repertoire, models } = await machine();
    expect(await repertoire("model", "pull")).toMatchObject({ code: 0 });
    expect(new Set(proxy.seen.map(([target]) => target))).toEqual(new Set([`mirror.test:${mirror.port}`]));
    expect(mirror.fetched).toEqual([NATIVE, NATIVE.common].map(fileOf));
    expect(megabytesOf(join(models, "runtime"))).toBeLessThan(30);
    expect(await repertoire(...route)).toEqual(worked);

    // So an earlier release left it.
    rmSync(join(models, "runtime"), { recursive: true });
    for (const args of [route, ["doctor"], ["model", "status"]]) {
      expect((await repertoire(...args)).said).toMatch(/not the runtime.*repertoire model pull/s);
    }
    const installed = await repertoire("install", "cursor", "--yes");
    expect(installed).toEqual({ code: 0, said: expect.stringMatching(/model pull.*Restart Cursor/s) });
    hub.downloads.length = 0;
    expect(await repertoire("model", "pull")).toMatchObject({ code: 0 });
    expect([hub.downloads, await repertoire(...route)]).toEqual([[], worked]);
  });

  it("comes alone for a model in a folder, past the proxy for NO_PROXY, and is mended", async () => {
    const variables = { NO_PROXY: "127.0.0.1", REPERTOIRE_EMBEDDER: scratch(encoderModel("bert")) };
    const { hub, proxy, repertoire, models } = await machine({ host: "127.0.0.1", variables });
    expect((await repertoire(...route)).said).toContain("model pull");
    expect(await repertoire("model", "pull")).toMatchObject({ code: 0 });
    expect([hub.asked, proxy.seen, await repertoire(...route)]).toEqual([[], [], worked]);

    const folder = pulledFolder(models, NATIVE);
    const binding = readdirSync(folder, { recursive: true }).find((path) => path.endsWith(".node"));
    writeFileSync(join(folder, binding), "damaged");
    for (const args of [route, ["doctor"]]) {
      expect((await repertoire(...args)).said).toMatch(/native embedding runtime failed: .*onnxruntime_binding/s);
    }
    await repertoire("model", "pull");
    expect(await repertoire(...route)).toEqual(worked);
    expect(existsSync(pulledFolder(models, PORTABLE))).toBe(false);
  });

  it("is WebAssembly where native code cannot load, and says why", async () => {
    const { repertoire, models } = await machine({ variables: { NODE_OPTIONS: "--no-addons" } });
    const slowly = /WebAssembly runs the embedding model.*addon/s;
    expect(await repertoire("model", "pull")).toEqual({ code: 0, said: expect.stringMatching(slowly) });
    expect(megabytesOf(pulledFolder(models, PORTABLE))).toBeLessThan(20);
    // The database cannot load either, and its errors come first.
    for (const args of [route, ["doctor", "--all"]]) expect((await repertoire(...args)).said).toMatch(slowly);
  });

  it("is refused if a mirror sends another package", async () => {
    const tarballs = new Map([[fileOf(NATIVE), realTarballs().get(fileOf(NATIVE.common))]]);
    const { repertoire, models } = await machine({ tarballs });
    expect(await repertoire("model", "pull")).toEqual({ code: 1, said: expect.stringContaining("checksum") });
    expect(existsSync(pulledFolder(models, NATIVE))).toBe(false);
  });
});
