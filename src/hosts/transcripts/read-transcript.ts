import { readFileSync, statSync } from "node:fs";
import { invalid, textOf } from "../../base/errors.js";
import { decodeText } from "../../base/files.js";
import { lazy } from "../../base/lazy.js";
import { sentences } from "../../base/messages/catalogue.js";
import type { Text } from "../../base/messages/message.js";
import { fieldsOf } from "../fields.js";
import { hostsWith } from "../registry.js";
import type { TurnEvent } from "../turn-events.js";
import { isCompressed, type Line, linesOf } from "./lines.js";
import { messages } from "./messages.js";

const OPENING = 200;

const loadFormats = lazy(() =>
  Promise.all(
    hostsWith("transcripts").map(async ({ name, transcripts }) => ({ host: name, ...(await transcripts.format()) })),
  ),
);

export interface Passage {
  readonly host: string;
  /** `offset` is where a later reading can start so as to meet the event again. */
  readonly events: readonly { readonly event: TurnEvent; readonly offset: number }[];
  /** The lines in it that were damaged or over the limit. */
  readonly skipped: number;
}

/** Streams a transcript of any known host, which it tells by content. It throws for a file that is no transcript. */
export async function* readTranscript(
  path: string,
  maxRecordBytes: number,
  start?: { readonly host: string; readonly offset: number },
): AsyncGenerator<Passage> {
  const formats = await loadFormats();
  let format = formats.find(({ host }) => host === start?.host);
  let reader = format?.open(path);
  let cause: Text | undefined;
  let skipped = 0;
  let empty = true;

  for await (const lines of recordLines(path, start?.offset ?? 0, maxRecordBytes)) {
    const events: Passage["events"][number][] = [];
    for (const line of lines) {
      let records: unknown[];
      try {
        records = parse(line, maxRecordBytes);
      } catch (error) {
        cause ??= textOf(error);
        if (line.ended) skipped++;
        continue;
      }
      for (const record of records.map(fieldsOf)) {
        empty = false;
        format ??= formats.find(({ recognises }) => recognises(record));
        reader ??= format?.open(path);
        const offset = isCompressed(path) ? 0 : line.offset;
        for (const event of reader?.read(record) ?? []) events.push({ event, offset });
      }
    }
    if (!format) continue;
    yield { host: format.host, events, skipped };
    skipped = 0;
  }

  if (format && reader?.replay) {
    yield { host: format.host, events: reader.replay().map((event) => ({ event, offset: 0 })), skipped };
  } else if (!format && (cause || !empty)) {
    const titles = hostsWith("transcripts").map(({ title }) => title);
    throw invalid(sentences(cause ?? messages.unknownFormat({ hosts: titles })));
  }
}

/** A file that opens with a lone bracket is one indented value, and so one record. */
async function* recordLines(path: string, start: number, limit: number): AsyncGenerator<Line[]> {
  let opening = start === 0;
  for await (const lines of linesOf(path, start, limit)) {
    const first = opening ? lines.find(({ bytes }) => bytes?.toString("utf8", 0, OPENING).trim() !== "") : undefined;
    if (first) opening = false;
    if (first?.bytes && /^\s*[{[]\s*$/.test(first.bytes.toString("utf8", 0, OPENING))) {
      const fits = statSync(path).size <= limit;
      yield [{ offset: 0, bytes: fits ? readFileSync(path) : undefined, ended: true }];
      return;
    }
    yield lines;
  }
}

function parse({ bytes }: Line, limit: number): unknown[] {
  if (!bytes) throw invalid(messages.recordTooLarge({ limit, setting: "maxTranscriptRecordBytes" }));
  const text = decodeText(bytes, "It").trim();
  try {
    return text ? [JSON.parse(text)].flat() : [];
  } catch {
    // The parser's own message would quote the transcript, secrets and all.
    throw invalid(messages.notJson());
  }
}
