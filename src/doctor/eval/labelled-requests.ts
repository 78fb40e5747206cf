import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { failed, invalid } from "../../base/errors.js";
import { isRecord } from "../../base/json.js";
import { type JsonRecord, readJsonRecords } from "../../base/json-records.js";
import type { MessageMaker } from "../../base/messages/catalogue.js";
import { english, type Text } from "../../base/messages/message.js";
import { isInside } from "../../base/paths.js";
import type { SkillProfile, Snapshot } from "../../library/catalog.js";
import { flagOf, listOf } from "../../skill/field-values.js";
import { messages } from "./messages.js";

export interface LabelledRequest {
  /** Names the request in the report. Default: where it stands in its file. */
  readonly id?: string;
  readonly query: string;
  /** The skills that should load; empty if none should. Leave it out to test only `not`. */
  readonly expected?: readonly string[];
  /** Skills that must not load. */
  readonly not?: readonly string[];
  readonly stage?: string;
}

const MAX_OWN_FILE_BYTES = 4_194_304;

/** A user's file of labelled requests. Trigger tests in it are for `skill`, or for the skill whose folder holds it. */
export function requestsInFile(snapshot: Snapshot, path: string, skill?: string): LabelledRequest[] {
  const owner = skill ?? snapshot.all().findLast((profile) => isInside(profile.path, resolve(path)))?.name;
  const requests = unwrap(readJsonRecords(path), owner).map(toRequest);
  if (requests.length === 0) throw invalid(messages.noRequests({ path }));
  return requests;
}

/** The files in which a skill may keep tests: those in `evals/`, and those beside SKILL.md that say so. */
export function testFilesOf({ path }: SkillProfile): string[] {
  const filesIn = (folder: string, pattern: RegExp): string[] =>
    statSync(folder, { throwIfNoEntry: false })?.isDirectory()
      ? readdirSync(folder)
          .filter((name) => pattern.test(name))
          .map((name) => join(folder, name))
      : [];
  return [...filesIn(join(path, "evals"), /\.jsonl?$/i), ...filesIn(path, /(?:eval|trigger).*\.jsonl?$/i)].filter(
    (file) => existsSync(file) && statSync(file).isFile() && isInside(realpathSync(path), realpathSync(file)),
  );
}

/**
 * A skill's own tests. Other JSON in its folder is passed over: results, and tasks without a label, some of which
 * test that the skill hands a request on to another.
 */
export function requestsOfSkill({ name }: SkillProfile, file: string): LabelledRequest[] {
  if (statSync(file).size > MAX_OWN_FILE_BYTES) throw failed(messages.tooLarge({ path: file }));
  return unwrap(readJsonRecords(file), name)
    .filter(({ value }) => isRecord(value) && ("should_trigger" in value || ("query" in value && "expected" in value)))
    .map(toRequest);
}

type Row = JsonRecord & { readonly owner: string | undefined };

/** Opens a wrapper such as `{skill_name, evals: […]}`. */
function unwrap(records: readonly JsonRecord[], owner: string | undefined): Row[] {
  return records.flatMap(({ value, where }): Row[] => {
    const key = ["evals", "queries", "tests"].find((name) => isRecord(value) && Array.isArray(value[name]));
    if (!key) return [{ value, where, owner }];
    const { [key]: items, skill_name: named } = value as Record<string, unknown>;
    return (items as unknown[]).map((item, index) => ({
      value: item,
      where: messages.item({ place: where, number: index + 1 }),
      owner: owner ?? (typeof named === "string" ? named : undefined),
    }));
  });
}

function toRequest({ value, where, owner }: Row): LabelledRequest {
  const refuse = (need: MessageMaker<{ place: Text }>): never => {
    throw invalid(need({ place: where }));
  };
  const row = isRecord(value) ? value : {};
  const query = row.query ?? row.request ?? row.prompt;
  if (typeof query !== "string" || !query.trim()) return refuse(messages.noQuery);
  const stage = typeof row.stage === "string" ? row.stage : undefined;
  const isTask = "prompt" in row && !("expected" in row || "not" in row);
  if (row.should_trigger !== undefined || isTask) {
    const should = flagOf(String(row.should_trigger ?? true).trim()) ?? refuse(messages.unclearTrigger);
    const skill = owner ?? refuse(messages.noOwner);
    return { id: english(where), query, stage, ...(should ? { expected: [skill] } : { not: [skill] }) };
  }
  if (row.expected === undefined && row.not === undefined) refuse(messages.noExpected);
  const expected = row.expected === undefined ? undefined : listOf(row.expected);
  return { id: row.id === undefined ? english(where) : String(row.id), query, stage, expected, not: listOf(row.not) };
}
