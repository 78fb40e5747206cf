import { create, insertMultiple, search } from "@orama/orama";
import Database from "libsql";
import MiniSearch from "minisearch";
import { parseSkill } from "../../src/skill/parse-skill.js";
import type { SkillText } from "./data.js";

export interface Document {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly body: string;
  /** All of SKILL.md. */
  readonly text: string;
}

/** The ids of the best ten. */
export type Search = (query: string) => string[] | Promise<string[]>;

export type Peer = (documents: readonly Document[]) => Search | Promise<Search>;

/** Peers get their documents read and parsed for free. */
export function documentsOf(skills: readonly SkillText[]): Document[] {
  return skills.map(({ id, skill_md: text }) => {
    const { fields, body } = parseSkill(text, id);
    return { id, name: fields.name, description: fields.description, body, text };
  });
}

const STOP_WORDS = new Set(
  `a about an and any are as at be but by can could do does for from has have how i if in into is it me my no not of on
  or our please s should so some such that the their then there these they this to us was we what when which will with
  would you your`.split(/\s+/),
);

function plainTokens(text: string): string[] {
  return (text.toLowerCase().match(/[a-z0-9]+|[\u3400-\u9fff]+/g) ?? [])
    .flatMap((run) =>
      run < "\u3400" || run.length < 2 ? run : [...run.slice(1)].map((_, at) => run.slice(at, at + 2)),
    )
    .filter((token) => !STOP_WORDS.has(token));
}

/** The textbook baseline over the whole text: k1 1.2, b 0.75, no stemming. */
export const plainBm25: Peer = (documents) => {
  const postings = new Map<string, Map<number, number>>();
  const lengths = documents.map(({ text }, document) => {
    const tokens = plainTokens(text);
    for (const token of tokens) {
      const counts = postings.get(token) ?? postings.set(token, new Map()).get(token)!;
      counts.set(document, (counts.get(document) ?? 0) + 1);
    }
    return tokens.length;
  });
  const usual = lengths.reduce((sum, length) => sum + length, 0) / lengths.length;
  return (query) => {
    const scores = new Map<number, number>();
    for (const counts of plainTokens(query).flatMap((token) => postings.get(token) ?? [])) {
      const rarity = Math.log(1 + (documents.length - counts.size + 0.5) / (counts.size + 0.5));
      for (const [document, count] of counts) {
        const saturation = count + 1.2 * (0.25 + (0.75 * lengths[document]!) / usual);
        scores.set(document, (scores.get(document) ?? 0) + (rarity * count) / saturation);
      }
    }
    const best = [...scores].sort((one, other) => other[1] - one[1]).slice(0, 10);
    return best.map(([document]) => documents[document]!.id);
  };
};

const fts5Without =
  (leftOut: ReadonlySet<string>): Peer =>
  (documents) => {
    const database = new Database(":memory:");
    database.exec("create virtual table skills using fts5(name, description, body)");
    const insert = database.prepare("insert into skills(rowid, name, description, body) values (?, ?, ?, ?)");
    database.transaction(() => {
      for (const [row, { name, description, body }] of documents.entries()) insert.run([row, name, description, body]);
    })();
    const select = database.prepare("select rowid as row from skills where skills match ? order by rank limit 10");
    return (query) => {
      const words = new Set(query.toLowerCase().match(/[\p{L}\p{N}]+/gu));
      const match = [...words].filter((word) => !leftOut.has(word)).map((word) => `"${word}"`);
      const rows = match.length > 0 ? (select.all([match.join(" OR ")]) as { row: number }[]) : [];
      return rows.map(({ row }) => documents[row]!.id);
    };
  };

/** Dropping stop words makes it several times faster, and no less accurate. */
export const fts5 = fts5Without(STOP_WORDS);
export const plainFts5 = fts5Without(new Set());

const miniSearch: Peer = (documents) => {
  const index = new MiniSearch({ fields: ["name", "description", "body"] });
  index.addAll(documents);
  return (query) =>
    index
      .search(query)
      .slice(0, 10)
      .map(({ id }) => id);
};

/** Descriptions only: with bodies it is slower still. */
const orama: Peer = async (documents) => {
  const index = create({ schema: { name: "string", description: "string" } as const });
  await insertMultiple(
    index,
    documents.map(({ id, name, description }) => ({ id, name, description })),
  );
  return async (term) => (await search(index, { term, limit: 10 })).hits.map(({ id }) => id);
};

export const peers: Readonly<Record<string, Peer>> = { "SQLite FTS5": fts5, MiniSearch: miniSearch, Orama: orama };
