/** The positions of the highest scores above zero, best first. */
export function bestOf(scores: Float32Array, count: number): number[] {
  const best: number[] = [];
  let floor = 0;
  for (let position = 0; position < scores.length; position++) {
    const score = scores[position]!;
    if (score <= floor) continue;
    let place = Math.min(best.length, count - 1);
    for (; place > 0 && scores[best[place - 1]!]! < score; place--) best[place] = best[place - 1]!;
    best[place] = position;
    if (best.length === count) floor = scores[best[count - 1]!]!;
  }
  return best;
}
