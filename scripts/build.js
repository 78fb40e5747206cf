import { existsSync, rmSync } from "node:fs";
import { build as buildPages } from "vite";
import { buildCode } from "./build-code.js";
import { buildTypes } from "./build-types.js";
import { writeLicences } from "./write-licences.js";
import { writeOpenApi } from "./write-openapi.js";

rmSync("dist", { recursive: true, force: true });
const code = await buildCode();
const types = buildTypes();
writeOpenApi();
const { output } = existsSync("web") ? await buildPages({ root: "web", logLevel: "warn" }) : { output: [] };
const pages = output.flatMap(({ moduleIds = [] }) => moduleIds);
writeLicences([...code, ...types, ...pages]);
