import { resolve } from "node:path";
import { API, SymbolFlags, TypeFlags } from "typescript/sync";

// The libraries that turn types into JSON Schema need TypeScript 5's API, and results are only JSON.

const PRIMITIVES = [
  [TypeFlags.StringLike, "string"],
  [TypeFlags.NumberLike, "number"],
  [TypeFlags.Boolean, "boolean"],
  [TypeFlags.Null, "null"],
];

/** The JSON Schema of each named operation's result, from its type and that type's comments. */
export function resultSchemas(names) {
  const api = new API({ cwd: process.cwd() });
  try {
    const [{ checker }] = api.createSnapshot({ openProjects: [resolve("tsconfig.json")] }).getProjects();
    const registry = checker.getSymbolOfSourceFile(resolve("src/operations/registry.ts"));
    const results = checker.getDeclaredTypeOfSymbol(checker.getMemberInModuleExports(registry, "Results"));
    const entries = names.map((name) => [name, schemaOf(checker, checker.getTypeOfPropertyOfType(results, name), [])]);
    return Object.fromEntries(entries);
  } finally {
    api.close();
  }
}

/** `outer` has the types that this one lies in. A type that contains itself is described only the first time. */
function schemaOf(checker, type, outer) {
  if (type.flags & TypeFlags.AnyOrUnknown || outer.includes(type)) return {};
  if (type.isLiteralType()) return { type: typeof type.value, const: type.value };
  const primitive = PRIMITIVES.find(([flags]) => type.flags & flags);
  if (primitive) return { type: primitive[1] };

  const inner = (part) => schemaOf(checker, part, [...outer, type]);
  if (type.isUnionType()) return unionOf(type.getTypes().filter(isDefined).map(inner));
  if (checker.isArrayType(type) || checker.isTupleType(type)) {
    return { type: "array", items: unionOf(checker.getTypeArguments(type).map(inner)) };
  }
  const properties = {};
  const required = [];
  for (const property of type.getProperties()) {
    const value = checker.getTypeOfSymbol(property);
    if (!isDefined(value)) continue;
    properties[property.name] = {
      ...inner(value),
      description: property.getDocumentationComment(checker) || undefined,
    };
    // JSON leaves out a field that is undefined.
    const mayBeAbsent =
      property.flags & SymbolFlags.Optional || (value.isUnionType() && !value.getTypes().every(isDefined));
    if (!mayBeAbsent) required.push(property.name);
  }
  const values = type.getStringIndexType();
  return { type: "object", properties, required, additionalProperties: values && inner(values) };
}

const isDefined = (type) => !(type.flags & TypeFlags.Undefined);

/** Literals of one type become an enum, and true with false a boolean. */
function unionOf(schemas) {
  const members = schemas.filter((schema) => !("const" in schema));
  for (const type of ["string", "number", "boolean"]) {
    const values = schemas.flatMap((schema) => (schema.type === type && "const" in schema ? schema.const : []));
    if (values.length > 0) members.unshift(type === "boolean" && values.length > 1 ? { type } : { type, enum: values });
  }
  return members.length === 1 ? members[0] : { anyOf: members };
}
