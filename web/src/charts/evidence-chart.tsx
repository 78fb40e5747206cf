import type { ReactNode } from "react";
import type { Comparison } from "../../../src/evolve/gate/comparison.js";
import { number } from "../words/format.js";
import { useWords } from "../words/language.js";
import { useWidth } from "./use-width.js";

const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [176, 40, 10, 8, 152];
/** Evidence can fall to zero, which a logarithmic axis has no place for. */
const FLOOR = 0.01;

/** How the evidence for a candidate moved, run by run, against what the gate asks for. */
export function EvidenceChart({ gate }: { gate: Omit<Comparison, "reason"> }): ReactNode {
  const words = useWords().evidence;
  const [measure, width] = useWidth();
  const trace = [{ rollouts: 0, evidence: 1 }, ...gate.trace].map(({ rollouts, evidence }) => ({
    rollouts,
    power: Math.log10(Math.max(FLOOR, evidence)),
  }));
  const last = trace.at(-1)!;
  const powers = trace.map(({ power }) => power);
  const needed = Math.log10(gate.threshold);
  const [low, high] = [Math.min(...powers) - 0.25, Math.max(needed + 0.45, Math.max(...powers) + 0.15)];
  const runs = Math.max(4, last.rollouts);
  const x = (rollouts: number): number => LEFT + (rollouts / runs) * (width - LEFT - RIGHT);
  const y = (power: number): number => BOTTOM - ((power - low) / (high - low)) * (BOTTOM - TOP);
  const line = trace.map(({ rollouts, power }) => `${x(rollouts)},${y(power)}`).join(" ");
  const summary = words.summary(number(gate.evidence), number(gate.threshold), number(gate.rollouts));

  return (
    <div ref={measure}>
      <svg className="chart" width={width} height={HEIGHT} role="img" aria-label={summary}>
        <rect className="goal" x={LEFT} y={TOP} width={x(runs) - LEFT} height={y(needed) - TOP} />
        {steps(low, high, Math.ceil((high - low) / 5)).map((power) => (
          <g key={power}>
            <line className="grid" x1={LEFT} x2={x(runs)} y1={y(power)} y2={y(power)} />
            <text x={LEFT - 6} y={y(power) + 4} textAnchor="end">
              {power > 3 ? `1e${power}` : `${Number((10 ** power).toPrecision(1))}×`}
            </text>
          </g>
        ))}
        {steps(0, runs, roundStep(runs / 5)).map((rollouts) => (
          <text key={rollouts} x={x(rollouts)} y={BOTTOM + 18} textAnchor={rollouts === 0 ? "start" : "middle"}>
            {rollouts === 0 ? words.axis : rollouts}
          </text>
        ))}
        <line className="threshold" x1={LEFT} x2={x(runs)} y1={y(needed)} y2={y(needed)} />
        <text className="goal-label" x={LEFT + 8} y={TOP + 15}>
          {words.threshold(number(gate.threshold))}
        </text>
        <polygon className="area" points={`${x(0)},${BOTTOM} ${line} ${x(last.rollouts)},${BOTTOM}`} />
        <polyline className="trend" points={line} />
        <circle className="point" cx={x(last.rollouts)} cy={y(last.power)} r={4} />
      </svg>
    </div>
  );
}

/** The multiples of `step` from `low` to `high`. */
function steps(low: number, high: number, step: number): number[] {
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, place) => (first + place) * step);
}

function roundStep(least: number): number {
  const scale = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  return scale * ([1, 2, 5].find((factor) => factor * scale >= least) ?? 10);
}
