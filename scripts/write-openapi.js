import { writeFileSync } from "node:fs";
import { toJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import { packageVersion } from "../src/base/package-files.ts";
import { httpErrorKinds } from "../src/doors/http/http-error.ts";
import { describe } from "../src/operations/operation.ts";
import { servedOperations } from "../src/operations/registry.ts";
import { resultSchemas } from "./result-schemas.js";

const failure = v.object({
  error: v.object({
    kind: v.picklist(httpErrorKinds),
    message: v.string(),
    code: v.optional(v.string()),
    fields: v.optional(v.record(v.string(), v.unknown())),
    issues: v.optional(v.array(v.object({ field: v.string(), problem: v.string() }))),
  }),
});

const json = (schema) => ({ "application/json": { schema } });
const reference = (id) => json({ $ref: `#/components/schemas/${id}` });

/** `runs/rule-out` becomes `runsRuleOut`. */
const idOf = (name) => name.replace(/\W+(\w)/g, (_, letter) => letter.toUpperCase());

/** Writes the OpenAPI 3.1 document that the server gives out. */
export function writeOpenApi() {
  const operations = servedOperations();
  const results = resultSchemas(operations.map(({ name }) => name));
  const paths = operations.map((operation) => [`/api/${operation.name}`, pathOf(operation, results[operation.name])]);
  const inputs = operations.map(({ name, input }) => [idOf(name), schemaOf(v.object(input))]);
  const document = {
    openapi: "3.1.0",
    info: { title: "Repertoire", version: packageVersion(), license: { name: "MIT", identifier: "MIT" } },
    servers: [{ url: "/" }],
    security: [{ token: [] }],
    paths: Object.fromEntries(paths),
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: { ...Object.fromEntries(inputs), Failure: schemaOf(failure) },
    },
  };
  writeFileSync("dist/openapi.json", JSON.stringify(document));
}

function pathOf(operation, result) {
  const { name, summary, role } = operation;
  const post = {
    operationId: idOf(name),
    summary,
    description: `${describe(operation)} Needs the ${role} role.`,
    tags: [name.split("/")[0]],
    "x-role": role,
    requestBody: { content: reference(idOf(name)) },
    responses: {
      200: { description: "What the matching command prints with --json.", content: json(result) },
      default: { description: "Why the call failed.", content: reference("Failure") },
    },
  };
  return { post };
}

/** What JSON Schema cannot say, such as trimming, is left out. */
function schemaOf(schema) {
  return { ...toJsonSchema(schema, { target: "draft-2020-12", errorMode: "ignore" }), $schema: undefined };
}
