import { readFileSync, statSync } from "node:fs";
import { messageOf, RepertoireError } from "../../base/errors.js";
import { decodeText } from "../../base/files.js";
import type { Settings } from "../../base/settings/settings.js";
import { claude } from "./claude.js";
import { codex } from "./codex.js";
import { fieldsOf, type RecordReader, type TranscriptEvent, type TranscriptFormat } from "./events.js";
import { gemini } from "./gemini.js";
import { isCompressed, type Line, linesOf } from "./lines.js";

const FORMATS: readonly TranscriptFormat[] = [gemini, codex, claude];
const OPENING = 200;

export interface Passage {
  readonly host: TranscriptFormat["host"];
  /** `offset` is where a later reading can start so as to meet the event again. */
  readonly events: readonly { readonly event: TranscriptEvent; readonly offset: number }[];
  /** The lines in it that were damaged or over the limit. */
  readonly skipped: number;
}

export interface ReadingStart {
  readonly host: TranscriptFormat["host"];
  readonly offset: number;
}

type Limits = Pick<Settings, "maxTranscriptRecordBytes">;

/** Streams a transcript of any known host, which it tells by content. It throws for a file that is no transcript. */
export async function* readTranscript(path: string, limits: Limits, start?: ReadingStart): AsyncGenerator<Passage> {
  let format = FORMATS.find(({ host }) => host === start?.host);
  let reader: RecordReader | undefined = format?.open();
  let cause: string | undefined;
  let skipped = 0;
  let empty = true;

  for await (const lines of recordLines(path, start?.offset ?? 0, limits)) {
    const events: Passage["events"][number][] = [];
    for (const line of lines) {
      let records: unknown[];
      try {
        records = parse(line, limits);
      } catch (error) {
        cause ??= messageOf(error);
        if (line.ended) skipped++;
        continue;
      }
      for (const record of records.map(fieldsOf)) {
        empty = false;
        format ??= FORMATS.find(({ recognises }) => recognises(record));
        reader ??= format?.open();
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
    throw new RepertoireError("invalid", cause ?? "It is not a transcript of Claude Code, Codex or Gemini CLI.");
  }
}

/** A file that opens with a lone bracket is one indented value, and so one record. */
async function* recordLines(path: string, start: number, limits: Limits): AsyncGenerator<Line[]> {
  let opening = start === 0;
  for await (const lines of linesOf(path, start, limits.maxTranscriptRecordBytes)) {
    const first = opening ? lines.find(({ bytes }) => bytes?.toString("utf8", 0, OPENING).trim() !== "") : undefined;
    if (first) opening = false;
    if (first?.bytes && /^\s*[{[]\s*$/.test(first.bytes.toString("utf8", 0, OPENING))) {
      const fits = statSync(path).size <= limits.maxTranscriptRecordBytes;
      yield [{ offset: 0, bytes: fits ? readFileSync(path) : undefined, ended: true }];
      return;
    }
    yield lines;
  }
}

function parse({ bytes }: Line, { maxTranscriptRecordBytes: limit }: Limits): unknown[] {
  if (!bytes) throw new Error(`A record is over ${limit} bytes (the maxTranscriptRecordBytes setting).`);
  const text = decodeText(bytes, "It").trim();
  try {
    return text ? [JSON.parse(text)].flat() : [];
  } catch {
    // The parser's own message would quote the transcript, secrets and all.
    throw new Error("It is not valid JSON or JSON Lines.");
  }
}
