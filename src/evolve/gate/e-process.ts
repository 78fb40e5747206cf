/** The share of wealth that grows it fastest when ten points are gained amid an agent's usual noise. */
const USUAL_STAKE = 0.29;
const MOST_AT_RISK = 0.9;
/** Wealth that is never staked. */
const FLOOR = 0.19;
const FUTILITY_BOUND = FLOOR * 1.14;
/** The stake is fitted to past results. These weigh losses, and having few results, against raising it. */
const LOSS_AVERSION = 3;
const CAUTION = 2;
const SMALLEST_PLANNED_GAIN = 0.03;

/**
 * A test by betting that the candidate is better. If it is not, no bet is favourable, so `(wealth - FLOOR) / (1 - FLOOR)` is a
 * non-negative supermartingale, and by Ville's inequality ever reaches `1 / alpha` with a chance of at most `alpha`.
 */
export class EProcess {
  readonly threshold: number;
  wealth = 1;
  #bets = 0;
  #sum = 0;
  #squares = 0;
  #lossSquares = 0;

  constructor(alpha: number) {
    this.threshold = FLOOR + (1 - FLOOR) / alpha;
  }

  /** Bets on an estimate of the gain, which could have been no lower than `worst`. */
  update(estimate: number, worst: number): void {
    const fitted = (this.#sum - LOSS_AVERSION * this.#lossSquares) / (this.#squares + CAUTION);
    const affordable = Math.min(MOST_AT_RISK, 1 - FLOOR / this.wealth) / -worst;
    this.wealth *= 1 + Math.min(Math.max(USUAL_STAKE, fitted), affordable) * estimate;
    this.#bets++;
    this.#sum += estimate;
    this.#squares += estimate ** 2;
    this.#lossSquares += Math.min(0, estimate) ** 2;
  }

  get hasAccepted(): boolean {
    return this.wealth >= this.threshold;
  }

  get hasGivenUp(): boolean {
    return this.wealth <= FUTILITY_BOUND;
  }

  /** Ties leave the wealth as it is, so they need a rule of their own: no lead, where a gain of `minGain` would have shown by now. */
  isTied(minGain: number): boolean {
    const noise = Math.sqrt(this.#squares);
    return this.#sum <= noise + 0.5 && this.#sum + 2 * noise + 3 < minGain * this.#bets;
  }

  /** About how many more bets would end it, if results go on as they have. */
  get pairsNeeded(): number {
    const gain = this.#sum / (this.#bets + 1);
    const spread = (this.#squares + USUAL_STAKE) / (this.#bets + 1);
    const growth = USUAL_STAKE * gain - (USUAL_STAKE ** 2 * spread) / 2;
    const distance = Math.log(growth >= 0 ? this.threshold / this.wealth : this.wealth / FUTILITY_BOUND);
    return Math.max(1, Math.ceil(distance / Math.max(Math.abs(growth), (USUAL_STAKE * SMALLEST_PLANNED_GAIN) / 2)));
  }
}
