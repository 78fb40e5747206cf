import { perform, requiredFields } from "../../operations/operation.js";
import { type NamedOperation, operations } from "../../operations/registry.js";
import type { Workspace } from "../../workspace/workspace.js";

export interface Signature {
  /** Such as `runs` in `library.runs.start`. */
  readonly group?: string;
  readonly name: string;
  /** Each is a field of the input, or else holds all the other fields. */
  readonly parameters: readonly string[];
}

export function signatureOf(operation: NamedOperation): Signature {
  const byName = operation.name.replaceAll("/", ".").replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  const [path = "", given] = (operation.method || byName).split(/[()]/);
  const [name = "", group] = path.split(".").reverse();
  const required = requiredFields(operation);
  const hasOptions = Object.keys(operation.input ?? {}).length > required.length;
  return { group, name, parameters: given?.split(", ") ?? (hasOptions ? [...required, "options"] : required) };
}

/** A method for each operation. scripts/declare-methods.js writes their types. */
export function methodsFor(workspace: Workspace): object {
  const methods: Record<string, object> = {};
  for (const operation of operations.filter(({ method }) => method !== false)) {
    const { group, name, parameters } = signatureOf(operation);
    const { input: fields = {}, methodResult } = operation;
    const method = async (...args: unknown[]): Promise<unknown> => {
      const named = parameters.map((field, index) => (field in fields ? { [field]: args[index] } : args[index]));
      // The options come last, and must not replace an argument.
      const result = await perform(workspace, operation, Object.assign({}, ...named.reverse()));
      return methodResult ? (result as Record<string, unknown>)[methodResult] : result;
    };
    Object.assign(methods, group ? { [group]: { ...methods[group], [name]: method } } : { [name]: method });
  }
  return methods;
}
