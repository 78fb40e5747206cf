import type { ReactNode } from "react";
import { number, percent, shortVersion } from "../words/format.js";
import { useWords } from "../words/language.js";
import { useWidth } from "./use-width.js";

interface VersionResult {
  readonly version: string | null;
  readonly successes: number;
  readonly failures: number;
}

const [HEIGHT, LEFT, TOP, BOTTOM] = [200, 40, 12, 158];
const COLUMN = 72;
const Z_95 = 1.96;

/** Wilson's interval, which stays honest for few runs. */
function interval(rate: number, runs: number): [number, number] {
  const pull = Z_95 ** 2 / runs;
  const middle = (rate + pull / 2) / (1 + pull);
  const reach = (Z_95 * Math.sqrt((rate * (1 - rate) + pull / 4) / runs)) / (1 + pull);
  return [middle - reach, middle + reach];
}

/** The success rate of the latest versions that fit, oldest first. Each must have a success or a failure. */
export function VersionChart({
  versions,
  current,
}: {
  versions: readonly VersionResult[];
  current?: string;
}): ReactNode {
  const words = useWords().skill;
  const [measure, width] = useWidth();
  const shown = versions.slice(-Math.max(1, Math.floor((width - LEFT) / COLUMN)));
  const y = (share: number): number => BOTTOM - share * (BOTTOM - TOP);
  const points = shown.map(({ version, successes, failures }, place) => {
    const runs = successes + failures;
    const rate = successes / runs;
    const x = LEFT + ((place + 0.5) * (width - LEFT)) / shown.length;
    const name = version ? shortVersion(version) : words.unknownVersion;
    return { name, runs, rate, x, range: interval(rate, runs), known: Boolean(version), serving: version === current };
  });
  // Tasks of an unknown version may have run on any, so a line from them would show a change that never was.
  const trend = points.filter(({ known }) => known).map(({ x, rate }) => `${x},${y(rate)}`);
  const summary = points.map(({ name, rate, runs }) => `${name}: ${percent(rate)}, ${words.runs(number(runs))}`);
  return (
    <div ref={measure}>
      <svg className="chart" width={width} height={HEIGHT} role="img" aria-label={summary.join("; ")}>
        {[0, 0.25, 0.5, 0.75, 1].map((share) => (
          <g key={share}>
            <line className="grid" x1={LEFT} x2={width} y1={y(share)} y2={y(share)} />
            <text x={LEFT - 6} y={y(share) + 4} textAnchor="end">
              {percent(share)}
            </text>
          </g>
        ))}
        <polyline className="trend" points={trend.join(" ")} />
        {points.map(({ name, runs, rate, x, range, serving }) => (
          <g key={name} textAnchor="middle">
            <line className="range" x1={x} x2={x} y1={y(range[0])} y2={y(range[1])} />
            <circle className={serving ? "point" : "point hollow"} cx={x} cy={y(rate)} r={4.5} />
            <text className="value" x={x + 10} y={y(rate) + (rate < 0.15 ? -8 : 17)} textAnchor="start">
              {percent(rate)}
            </text>
            <text className={serving ? "value" : undefined} x={x} y={BOTTOM + 20}>
              {serving ? words.currentVersion : name}
            </text>
            <text x={x} y={BOTTOM + 36}>
              {words.runs(number(runs))}
            </text>
          </g>
        ))}
      </svg>
    </div>
  );
}
