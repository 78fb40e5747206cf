import { appendFileSync } from "node:fs";
import * as v from "valibot";
import { signatureOf } from "../src/doors/library/methods.ts";
import { describe, requiredFields } from "../src/operations/operation.ts";
import { operations } from "../src/operations/registry.ts";

/**
 * Adds a method for each operation to the published `Library` interface. A mapped type could give their types, but
 * neither the parameters' names nor comments made from the definitions' texts.
 */
export function declareMethods() {
  const groups = new Map();
  for (const operation of operations.filter(({ method }) => method !== false)) {
    const { group } = signatureOf(operation);
    groups.set(group, [...(groups.get(group) ?? []), ...declare(operation)]);
  }
  const members = [...groups].flatMap(([group, lines]) =>
    group ? [`readonly ${group}: {`, ...indent(lines), "};"] : lines,
  );
  const lines = [
    'import type { InputOf, ResultOf } from "../../operations/operation.js";',
    'import type { Operations } from "../../operations/registry.js";',
    "export interface Library {",
    ...indent(members),
    "}",
  ];
  appendFileSync("dist/types/doors/library/open-library.d.ts", `${lines.join("\n")}\n`);
}

const indent = (lines) => lines.map((line) => `    ${line}`);

function declare(operation) {
  const { name, parameters } = signatureOf(operation);
  const { input = {}, methodResult } = operation;
  const definition = `Operations["${operation.name}"]`;
  const required = requiredFields(operation);
  const field = (key) => {
    const about = v.getDescription(input[key].wrapped ?? input[key]);
    const fallback = v.getDefault(input[key]);
    const comment = [about, fallback !== undefined && `Default: ${JSON.stringify(fallback)}.`]
      .filter(Boolean)
      .join(" ");
    const declaration = `${key}${required.includes(key) ? "" : "?"}: InputOf<${definition}>["${key}"]`;
    return [...(comment ? [`/** ${comment} */`] : []), `${declaration},`];
  };
  const others = Object.keys(input).filter((key) => !parameters.includes(key));
  const mark = others.some((key) => required.includes(key)) ? "" : "?";
  const declared = parameters.flatMap((key) =>
    key in input ? field(key) : [`${key}${mark}: {`, ...indent(others.flatMap(field)), "},"],
  );
  const result = `ResultOf<${definition}>${methodResult ? `["${methodResult}"]` : ""}`;
  return [`/** ${describe(operation)} */`, `${name}(`, ...indent(declared), `): Promise<${result}>;`];
}
