/** A limit on text in some unit: tokens, or the characters or bytes that a host allows. */
export interface Cap {
  readonly limit: number;
  readonly measure: (text: string) => number;
}

export interface Entry {
  readonly pointer: string;
  /** Undefined when the skill cannot be read. Not called once there is no room for it. */
  readonly whole: () => string | undefined;
  /** Unless this one goes whole, none after it does: a runner-up or a dependency would be taken for the answer. */
  readonly leads?: boolean;
}

export interface Fit {
  readonly form: "whole" | "pointer" | "omitted";
  readonly text: string;
}

export const SEPARATOR = "\n\n";

/** While skills are included whole, this many after them keep room for a pointer each. */
const POINTERS_RESERVED = 5;

/** Gives each entry, in order, the fullest form that stays within every cap. */
export function fit(entries: readonly Entry[], caps: readonly Cap[]): Fit[] {
  const left = caps.map(({ limit }) => limit);
  const costOf = (text: string): number[] => caps.map(({ measure }) => measure(text + SEPARATOR));
  const fits = (...costs: number[][]): boolean =>
    left.every((room, cap) => costs.reduce((sum, cost) => sum + cost[cap]!, 0) <= room);
  const take = (form: Fit["form"], text: string, cost: number[]): Fit => {
    for (const [cap, amount] of cost.entries()) left[cap]! -= amount;
    return { form, text };
  };

  const pointerCosts = entries.map(({ pointer }) => costOf(pointer));
  let lacksLead = false;
  return entries.map(({ pointer, whole, leads = false }, index) => {
    const pointerCost = pointerCosts[index]!;
    const text = !lacksLead && left.every((room) => room > 0) ? whole() : undefined;
    if (text !== undefined) {
      const cost = costOf(text);
      const later = pointerCosts.slice(index + 1, index + 1 + POINTERS_RESERVED);
      // Where even pointers would not all fit, the best skill whole is worth more than some of them.
      if (fits(cost, ...later) || (fits(cost) && !fits(pointerCost, ...later))) return take("whole", text, cost);
    }
    lacksLead ||= leads;
    return fits(pointerCost) ? take("pointer", pointer, pointerCost) : { form: "omitted", text: "" };
  });
}

/** What the caps still allow once `fits` are in. */
export function remaining(caps: readonly Cap[], fits: readonly Fit[]): Cap[] {
  return caps.map(({ limit, measure }) => ({
    limit: fits.reduce((room, { text }) => room - (text ? measure(text + SEPARATOR) : 0), limit),
    measure,
  }));
}
