import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { startServer } from "../../src/doors/http/start-server.js";
import { command } from "./scratch.js";

/** Calls a server. Unlike `fetch`, it can send any Host and Origin. */
export function client(url, token) {
  return (path, body, { method = body === undefined ? "GET" : "POST", headers = {} } = {}) =>
    new Promise((resolve, reject) => {
      const all = { ...(token ? { authorization: `Bearer ${token}` } : {}), ...headers };
      request(url + path, { method, headers: all }, async (response) => {
        const text = Buffer.concat(await response.toArray()).toString();
        const json = response.headers["content-type"]?.includes("json") ? JSON.parse(text) : undefined;
        resolve({ status: response.statusCode, headers: response.headers, text, json });
      })
        .on("error", reject)
        .end(typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body));
    });
}

/** A server in this process, closed when the test ends. */
export async function serverOn(workspace, options = {}) {
  const log = [];
  const server = await startServer(workspace, { port: 0, onLog: (entry) => log.push(entry), ...options });
  onTestFinished(server.close);
  const call = client(server.url, server.token);
  const as = async (role, name = role) =>
    client(server.url, (await call("/api/tokens/create", { name, role })).json.token);
  return { ...server, log, call, as };
}

/** The built `serve` command. `stop` resolves to its exit code. */
export async function spawnServer(args, env = {}) {
  const variables = { PATH: process.env.PATH, HOME: process.env.HOME, ...env };
  const child = spawn(process.execPath, [command, "serve", "--port", "0", ...args], {
    env: variables,
    cwd: variables.HOME,
  });
  const exited = once(child, "close");
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  const failed = exited.then(() => Promise.reject(new Error(`serve ended: ${stderr}`)));
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  const { url, token } = JSON.parse(line);
  const stop = async (signal = "SIGTERM") => {
    child.kill(signal);
    return (await exited)[0];
  };
  return { url, token, call: client(url, token), stop, stderr: () => stderr };
}
