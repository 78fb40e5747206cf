import type { ReactNode } from "react";

const HEIGHT = 26;
const PITCH = 6;

/** Counts over time, oldest first. */
export function SparkBars({ counts, label }: { counts: readonly number[]; label: string }): ReactNode {
  const most = Math.max(1, ...counts);
  const bars = counts.map(
    (count, place) => `M${place * PITCH + 2} ${HEIGHT}v${-Math.max(1.5, (count / most) * HEIGHT)}`,
  );
  return (
    <svg
      className="spark"
      width={counts.length * PITCH}
      height={HEIGHT}
      role="img"
      aria-label={`${label}: ${counts.join(", ")}`}
    >
      <path d={bars.join("")} />
    </svg>
  );
}
