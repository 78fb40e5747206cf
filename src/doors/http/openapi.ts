import { z } from "zod";
import { packageVersion } from "../../base/package-files.js";
import type { Operation } from "../../operations/operation.js";
import { refusalKinds } from "./refusal.js";

const json = (schema: object): object => ({ "application/json": { schema } });

const failure = z.object({ error: z.object({ kind: z.enum(refusalKinds), message: z.string() }) });

/** The OpenAPI 3.1 document of these operations. */
export function openApiDocument(operations: readonly Operation[]): object {
  const schemas = Object.fromEntries(
    operations.map(({ name, input }) => [idOf(name), schemaOf(input, `#/components/schemas/${idOf(name)}`)]),
  );
  return {
    openapi: "3.1.0",
    info: { title: "Repertoire", version: packageVersion(), license: { name: "MIT", identifier: "MIT" } },
    servers: [{ url: "/" }],
    security: [{ token: [] }],
    paths: Object.fromEntries(operations.map((operation) => [`/api/${operation.name}`, { post: describe(operation) }])),
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: { ...schemas, Failure: schemaOf(failure, "#/components/schemas/Failure") },
    },
  };
}

function describe({ name, summary, role }: Operation): object {
  return {
    operationId: idOf(name),
    summary,
    description: `Needs the ${role} role.`,
    tags: [name.split("/")[0]],
    "x-role": role,
    requestBody: { content: json({ $ref: `#/components/schemas/${idOf(name)}` }) },
    responses: {
      200: { description: "What the matching command prints with --json.", content: json({ type: "object" }) },
      default: { description: "Why the call failed.", content: json({ $ref: "#/components/schemas/Failure" }) },
    },
  };
}

/** `runs/rule-out` becomes `runsRuleOut`. */
const idOf = (name: string): string => name.replace(/\W+(\w)/g, (_, letter: string) => letter.toUpperCase());

/** Zod's references start from the schema, and OpenAPI's from the document, in which the schema lies at `place`. */
function schemaOf(type: z.ZodType, place: string): object {
  const { $schema: _, ...schema } = z.toJSONSchema(type, { io: "input", unrepresentable: "any" });
  return JSON.parse(JSON.stringify(schema), (key, value: unknown) =>
    key === "$ref" && typeof value === "string" ? value.replace(/^#/, place) : value,
  );
}
