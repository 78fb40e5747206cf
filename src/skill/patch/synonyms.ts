import { isMap, isScalar, isSeq, type Node, type Pair, parseDocument, type YAMLMap } from "yaml";
import { listOf, listText } from "../field-values.js";
import { refuseDeepYaml } from "../yaml.js";
import { type Edit, edited, insertion, lastLineEnd, lineStart, newlineAt, PatchError } from "./edits.js";
import { messages } from "./messages.js";

const FENCES = /^(\s*---[^\S\r\n]*\r?\n)([\s\S]*?)^---/m;

/** Adds to `synonyms` where the frontmatter has it, and otherwise under `metadata`, where the specification allows it. */
export function addSynonyms(text: string, synonyms: readonly string[]): string {
  const fences = FENCES.exec(text);
  if (fences) refuseDeepYaml(fences[2]!);
  const top = fences && parseDocument(fences[2]!, { schema: "failsafe", uniqueKeys: false }).contents;
  if (!isMap(top)) throw new PatchError(messages.noSynonyms());
  const header = fences![2]!;
  const start = fences!.index + fences![1]!.length;
  const { text: added, ...span } = editFor(header, top, synonyms);
  return edited(text, [{ start: start + span.start, end: start + span.end, text: added }]);
}

const pairIn = (map: unknown, key: string): Pair<Node, Node> | undefined =>
  isMap<Node, Node>(map) ? map.items.find((pair) => isScalar(pair.key) && pair.key.value === key) : undefined;

function editFor(header: string, top: YAMLMap, synonyms: readonly string[]): Edit {
  const metadata = pairIn(top, "metadata");
  const present = pairIn(top, "synonyms") ?? pairIn(metadata?.value, "synonyms");
  const quoted = synonyms.map((synonym) => JSON.stringify(synonym));
  const newline = newlineAt(header, 0);
  if (present && isSeq(present.value)) return appended(header, present.value, quoted, "- ");
  const value = JSON.stringify(listText([...listOf(present?.value?.toJSON()), ...synonyms]));
  if (present?.value) {
    const [start, end] = present.value.range!;
    if (start === end) return insertion(header.indexOf(":", present.key.range![1]) + 1, ` ${value}`);
    return { start, end: header.slice(0, end).trimEnd().length, text: value };
  }
  if (isMap(metadata?.value))
    return appended(header, metadata.value, [`${metadata.value.flow ? '"synonyms"' : "synonyms"}: ${value}`], "");
  const [after, lines] = metadata ? [metadata.value!.range![1], []] : [header.length, ["metadata:"]];
  const lineEnd = header.slice(after).search(/[\r\n]|$/) + after;
  return insertion(lastLineEnd(header, lineEnd), ["", ...lines, `  synonyms: ${value}`].join(newline));
}

/** Puts entries at the end of a list or map, in its own style. */
function appended(
  header: string,
  collection: Node & { flow?: boolean; items: unknown[] },
  entries: readonly string[],
  marker: string,
): Edit {
  const [start, end] = collection.range!;
  if (collection.flow) {
    const inside = header.slice(0, header.slice(0, end).trimEnd().length - 1).trimEnd();
    const comma = collection.items.length === 0 ? "" : inside.endsWith(",") ? " " : ", ";
    return insertion(inside.length, comma + entries.join(", "));
  }
  const indent = " ".repeat(start - lineStart(header, start));
  const lines = entries.map((entry) => newlineAt(header, start) + indent + marker + entry);
  return insertion(lastLineEnd(header, end), lines.join(""));
}
