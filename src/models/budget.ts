import { invalid, RepertoireError } from "../base/errors.js";
import type { Message } from "../base/messages/message.js";
import type { Settings } from "../base/settings/settings.js";
import { messages } from "./spending-messages.js";

const MILLION = 1_000_000;
const TOKENS = /^(?<amount>\d{1,3}(?:,\d{3})+|\d+(?:\.\d+(?= ?[km万]))?) ?(?<unit>[km万]?)(?: ?tokens)?$/;
const UNITS: Readonly<Record<string, number>> = { "": 1, k: 1_000, 万: 10_000, m: MILLION };
const DOLLARS = /^\$ ?(\d*\.?\d+)$|^(\d*\.?\d+) ?(?:\$|usd|美元)$/;

/** The tokens of a budget such as `60000`, `60k` or `0.50usd`. Default: the `tokenBudget` setting. */
export function tokensIn(budget: number | string | undefined, { tokenBudget, tokenPrice }: Settings): number {
  if (typeof budget !== "string") return budget ?? tokenBudget;
  const typed = budget.normalize("NFKC").trim().toLowerCase();
  const tokens = TOKENS.exec(typed)?.groups;
  if (tokens) return Math.round(Number(tokens.amount!.replaceAll(",", "")) * UNITS[tokens.unit!]!);
  const dollars = DOLLARS.exec(typed);
  if (dollars && tokenPrice > 0) return Math.round((Number(dollars[1] ?? dollars[2]) / tokenPrice) * MILLION);
  throw invalid(dollars ? messages.noPrice() : messages.notBudget({ budget }));
}

/** Such as `41,000 tokens ($0.12)`, with the money only if a price is set. */
export function describeCost(tokens: number, { tokenPrice }: Pick<Settings, "tokenPrice">): Message {
  const dollars = Math.ceil((tokens * tokenPrice * 100) / MILLION) / 100;
  return tokenPrice > 0 ? messages.price({ tokens, dollars: `$${dollars.toFixed(2)}` }) : messages.tokens({ tokens });
}

/** A call was not made, as it would have passed the cap. */
export class OverBudget extends RepertoireError {
  override readonly name = "OverBudget";

  constructor(limit: number) {
    super("failed", messages.overBudget({ setting: "tokenBudget", limit }));
  }
}

/** A cap on the tokens of many calls, which may run at once. */
export class Budget {
  readonly cap: number;
  /** The tokens of the calls that were answered. */
  spent = 0;
  /** The estimates of the others. One that failed may have been paid for. */
  #held = 0;

  constructor(cap: number) {
    this.cap = cap;
  }

  get left(): number {
    return this.cap - this.spent - this.#held;
  }

  /** Makes the call only if its estimate fits. Where it reports no tokens, the estimate counts. */
  async spend<Result extends { readonly tokens?: number }>(
    estimate: number,
    call: () => Promise<Result>,
  ): Promise<Result> {
    if (estimate > this.left) throw new OverBudget(this.cap);
    this.#held += estimate;
    const result = await call();
    this.#held -= estimate;
    this.spent += result.tokens ?? estimate;
    return result;
  }
}
