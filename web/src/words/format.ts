export const percent = (share: number | null): string => (share === null ? "–" : `${Math.round(share * 100)}%`);

const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
export const number = (value: number): string => numbers.format(value);

export const shortVersion = (version: string): string => version.slice(0, 7);

const UNITS = [
  ["year", 31_536_000_000],
  ["month", 2_592_000_000],
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

/** Undefined within the last minute. */
export function ago(time: number, locale: string): string | undefined {
  const passed = Date.now() - time;
  const unit = UNITS.find(([, ms]) => passed >= ms);
  return unit && new Intl.RelativeTimeFormat(locale).format(-Math.floor(passed / unit[1]), unit[0]);
}
