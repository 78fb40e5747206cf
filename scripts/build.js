import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { buildCode } from "./build-code.js";
import { declareMethods } from "./declare-methods.js";
import { writeOpenApi } from "./write-openapi.js";

rmSync("dist", { recursive: true, force: true });
await buildCode();

const compiler = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin", "tsc");
execFileSync(process.execPath, [compiler, "-p", "."], { stdio: "inherit" });
declareMethods();
writeOpenApi();

if (existsSync("web/index.html")) {
  const vite = await import("vite");
  await vite.build({ root: "web", logLevel: "warn" });
}
