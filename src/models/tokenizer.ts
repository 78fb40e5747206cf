import { Tokenizer } from "@huggingface/tokenizers";
import { readJsonIfPresent } from "../base/files.js";
import type { Prepared } from "./prepared.js";
import { StringTable } from "./string-table.js";

// Reading a multilingual tokenizer.json takes seconds and hundreds of megabytes. So it is read once, its look-up
// tables are packed, and from then on the library's tokenizer starts empty and is handed those tables.

export interface TextTokenizer {
  /** At most `limit` token ids, between the model's opening and closing tokens. */
  framed(text: string, limit: number): number[];
  /** The ids of the text's own tokens, without unknown ones. */
  known(text: string): number[];
}

/** The fields of the library's WordPiece, BPE and Unigram models that hold the vocabulary. */
interface Vocabulary {
  tokens_to_ids: Map<string, number>;
  bpe_ranks?: Map<string, number>;
  scores?: ArrayLike<number>;
  trie?: { common_prefix_search(characters: string[], start: number): Iterable<string> };
  unk_token_id?: number;
  unk_token?: string;
  unk_score?: number;
}

interface Outline {
  readonly definition: object;
  readonly unknown: Pick<Vocabulary, "unk_token_id" | "unk_token" | "unk_score">;
  readonly longestToken: number;
}

const OUTLINE = "tokenizer-outline.json";

export function openTokenizer(file: string, prepared: Prepared): TextTokenizer {
  if (!prepared.has(OUTLINE)) pack(file, prepared);
  const { definition, unknown, longestToken } = JSON.parse(prepared.read(OUTLINE).toString()) as Outline;
  const tokenizer = new Tokenizer(definition, {});
  const vocabulary = tokenizer.model as unknown as Vocabulary;
  const tokens = new StringTable(prepared.read("tokens.bin"));
  Object.assign(vocabulary, unknown, { tokens_to_ids: tokens });
  if (vocabulary.bpe_ranks) Object.assign(vocabulary, { bpe_ranks: new StringTable(prepared.read("merges.bin")) });
  if (vocabulary.trie) {
    vocabulary.scores = new Float64Array(new Uint8Array(prepared.read("scores.bin")).buffer);
    vocabulary.trie.common_prefix_search = function* (characters, start) {
      let prefix = "";
      for (const character of characters.slice(start, start + longestToken)) {
        prefix += character;
        if (tokens.has(prefix)) yield prefix;
      }
    };
  }

  return {
    framed(text, limit) {
      const { ids } = tokenizer.encode(text);
      return ids.length > limit ? [...ids.slice(0, limit - 1), ids.at(-1)!] : ids;
    },
    known: (text) =>
      tokenizer.encode(text, { add_special_tokens: false }).ids.filter((id: number) => id !== unknown.unk_token_id),
  };
}

function pack(file: string, prepared: Prepared): void {
  const optionalParts = {
    normalizer: null,
    pre_tokenizer: null,
    post_processor: null,
    decoder: null,
    added_tokens: [],
  };
  const whole = { ...optionalParts, ...(readJsonIfPresent(file) as { model: { type?: string } }) };
  // The library has no word-level model. WordPiece is the same but for words that are not in the vocabulary.
  if (whole.model.type === "WordLevel") Object.assign(whole.model, { type: "WordPiece" });
  const vocabulary = new Tokenizer(whole, {}).model as unknown as Vocabulary;
  const { tokens_to_ids: tokens, bpe_ranks: merges, scores, unk_token_id, unk_token, unk_score } = vocabulary;
  prepared.write("tokens.bin", StringTable.pack(tokens));
  if (merges) prepared.write("merges.bin", StringTable.pack(merges));
  if (scores) prepared.write("scores.bin", Buffer.from(Float64Array.from(scores).buffer));

  let longestToken = 0;
  for (const token of tokens.keys()) longestToken = Math.max(longestToken, token.length);
  const model = { ...whole.model, vocab: scores ? [["", 0]] : {}, ...(merges && { merges: [] }) };
  const outline: Outline = {
    definition: { ...whole, model },
    unknown: { unk_token_id, unk_token, unk_score },
    longestToken,
  };
  prepared.write(OUTLINE, Buffer.from(JSON.stringify(outline)));
}
