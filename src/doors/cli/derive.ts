import { Argument, type Command, Option } from "commander";
import * as v from "valibot";
import type { Text } from "../../base/messages/message.js";
import { worded } from "../../base/messages/worded.js";
import {
  describe,
  type Feature,
  type InputOf,
  InvalidInputError,
  type Operation,
  type ResultOf,
  requiredFields,
} from "../../operations/operation.js";
import type { WorkspaceOptions } from "../../workspace/open-workspace.js";
import type { Workspace } from "../../workspace/workspace.js";
import { sayInResult } from "./language.js";
import { messages } from "./messages.js";
import { perform } from "./perform.js";
import { type CommandGroup, collect, show, untilInterrupted, withWorkspace } from "./program.js";
import { describeResult } from "./table.js";

/** What was typed, not yet checked: the operation's fields, and the command's own arguments and options. */
export type Typed<Of extends Operation> = InputOf<Of> & Readonly<Record<string, unknown>>;

/** Where a command differs from the default. */
export interface Overrides<Of extends Operation = Operation> {
  /** Words the result for a person. */
  report?(result: ResultOf<Of>, typed: Typed<Of>): Text | Promise<Text>;
  /** Whether the exit code is 1. */
  failed?(result: ResultOf<Of>, typed: Typed<Of>): boolean;
  /** Adds options that only the command has. */
  extend?(command: Command): void;
  /** Gets the result, where what was typed is not the operation's input. */
  run?(workspace: Workspace, typed: Typed<Of>): Promise<ResultOf<Of> | Awaited<ReturnType<Of["run"]>>>;
  /** Replaces the whole action. `usual` is the one that it replaces. */
  action?(typed: Typed<Of>, command: Command, usual: (options?: WorkspaceOptions) => Promise<void>): Promise<void>;
  /** It runs when its group is called alone. */
  readonly isDefault?: boolean;
}

/** A command for each operation. `groups` has the help of words that several commands start with, such as `run`. */
export function commandsFor<Of extends Feature>(
  feature: Of,
  overrides: { readonly [Name in keyof Of]?: Overrides<Of[Name]> } = {},
  groups: Readonly<Record<string, string>> = {},
): CommandGroup {
  return (program) => {
    for (const [name, operation] of Object.entries(feature)) {
      if (operation.command === false) continue;
      const own = (overrides[name] ?? {}) as Overrides;
      const words = operation.command?.split(" ") ?? name.split("/");
      const [word = "", group] = words.filter((each) => !isArgument(each)).reverse();
      const parent = group
        ? (program.commands.find((each) => each.name() === group) ??
          program.command(group).description(groups[group] ?? ""))
        : program;
      deriveCommand(parent.command(word, { isDefault: own.isDefault }), operation, words.filter(isArgument), own);
    }
  };
}

const isArgument = (word: string): boolean => /^[<[]/.test(word);

function deriveCommand(command: Command, operation: Operation, given: readonly string[], overrides: Overrides): void {
  const fields = typeableFields(operation);
  const required = requiredFields(operation).flatMap((name) => fields.get(name) ?? []);
  const usages = given.length > 0 ? given : required.map(({ name, many }) => `<${name}${many ? "..." : ""}>`);
  command.summary(asHelp(operation.summary)).description(describe(operation));
  for (const usage of usages) command.addArgument(toArgument(usage, fields));

  const options = new Map<string, Option>();
  for (const field of fields.values()) {
    const flags = operation.flags?.[field.name] ?? flagsOf(field);
    if (!flags || command.registeredArguments.some((argument) => argument.name() === field.name)) continue;
    const option = toOption(flags, field).makeOptionMandatory(required.includes(field));
    options.set(field.name, option);
    command.addOption(option);
  }
  overrides.extend?.(command);

  command.action(async () => {
    const typed = { ...command.opts() };
    for (const [field, option] of options) typed[field] = typed[option.attributeName()];
    for (const [index, argument] of command.registeredArguments.entries()) {
      const value = command.processedArgs[index];
      // The words of a request need no quotation marks around them.
      const isWords = argument.variadic && fields.get(argument.name())?.many === false;
      typed[argument.name()] = !isWords ? value : value.length > 0 ? value.join(" ") : undefined;
    }
    const act = (signal?: AbortSignal): Promise<void> => respond(command, operation, overrides, { ...typed, signal });
    await (operation.input?.signal ? untilInterrupted(act) : act()).catch((error: unknown) => {
      if (!(error instanceof InvalidInputError)) throw error;
      throw new InvalidInputError(error.faults, (path) => {
        const option = options.get(path.split(".")[0]!);
        return option ? messages.option({ flag: option.long ?? option.short }) : messages.argument({ name: path });
      });
    });
  });
}

async function respond(
  command: Command,
  operation: Operation,
  overrides: Overrides,
  typed: Typed<Operation>,
): Promise<void> {
  const {
    action,
    run = (workspace) => perform(workspace, operation, typed),
    report = describeResult,
    failed,
  } = overrides;
  async function usual(options?: WorkspaceOptions): Promise<void> {
    const result = worded(await withWorkspace(command, (workspace) => run(workspace, typed), options), sayInResult);
    await show(command, result, () => report(result, typed));
    if (failed?.(result, typed)) process.exitCode = 1;
  }
  await (action ? action(typed, command, usual) : usual());
}

interface TypeableField {
  readonly name: string;
  readonly type: string;
  readonly many: boolean;
  readonly choices?: readonly string[];
  readonly help: string;
  readonly fallback: unknown;
}

/** The parts of Valibot's schemas that say what a value looks like. */
type Schema = v.GenericSchema & { wrapped?: Schema; item?: Schema; options?: readonly unknown[] };

/** The fields that hold text, a number or a boolean, or a list of them. A union counts as its first member. */
function typeableFields({ input = {}, libraryOnly = [] }: Operation): Map<string, TypeableField> {
  const fields = new Map<string, TypeableField>();
  for (const [name, declared] of Object.entries(input as Record<string, Schema>)) {
    const whole = declared.wrapped ?? declared;
    const first = whole.type === "union" ? (whole.options![0] as Schema) : whole;
    const { type, options } = first.item ?? first;
    if (libraryOnly.includes(name) || !["string", "picklist", "number", "boolean"].includes(type)) continue;
    const [help, fallback] = [asHelp(v.getDescription(whole) ?? ""), v.getDefault(declared)];
    fields.set(name, { name, type, many: "item" in first, choices: options as string[] | undefined, help, fallback });
  }
  return fields;
}

function toArgument(usage: string, fields: ReadonlyMap<string, TypeableField>): Argument {
  const field = fields.get(usage.replace(/\W/g, ""));
  const argument = new Argument(usage, field?.help);
  if (field?.choices) argument.choices(field.choices);
  return field?.type === "number" ? argument.argParser(parserFor(field)) : argument;
}

/** `dryRun` becomes `--dry-run`, and the list `steps` the repeatable `--step <step>`. */
function flagsOf({ name, type, many, fallback }: TypeableField): string {
  const singular = many ? name.replace(/ies$/, "y").replace(/s$/, "") : name;
  const word = singular.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  if (type === "boolean") return fallback ? `--no-${word}` : `--${word}`;
  return `${word.length === 1 ? "-" : "--"}${word} <${type === "number" ? "number" : word}>`;
}

function toOption(flags: string, field: TypeableField): Option {
  const option = new Option(flags, field.many ? `${field.help} (repeatable)` : field.help);
  if (field.type === "boolean") return option;
  if (field.choices) option.choices(field.choices);
  return (field.many ? option : option.default(field.fallback)).argParser(parserFor(field));
}

/** It only converts. The operation's schema then refuses what is wrong, in the same words as at every other door. */
function parserFor({ type, many }: TypeableField): (typed: string, earlier: unknown) => unknown {
  return (typed, earlier) => {
    const value = type === "number" && /^\s*-?\d*\.?\d+\s*$/.test(typed) ? Number(typed) : typed;
    return many ? collect(value, earlier as unknown[] | undefined) : value;
  };
}

/** The help's lines start in lower case, and end without a full stop. */
const asHelp = (sentence: string): string =>
  sentence.replace(/^[A-Z]/, (letter) => letter.toLowerCase()).replace(/\.$/, "");
