export interface Series {
  readonly name: string;
  readonly colour: string;
  readonly points: readonly { readonly tasks: number; readonly success: number; readonly skills: number }[];
}

const [WIDTH, HEIGHT, TOP, PANEL_WIDTH, PANEL_HEIGHT] = [900, 370, 80, 300, 230];

const text = (x: number, y: number, content: string, more = ""): string =>
  `<text x="${x.toFixed(0)}" y="${y.toFixed(0)}" ${more}>${content}</text>`;

function panel(
  left: number,
  title: string,
  all: readonly Series[],
  field: "success" | "skills",
  ticks: number[],
): string[] {
  const tasks = all[0]!.points.at(-1)!.tasks;
  const x = (done: number): number => left + (PANEL_WIDTH * done) / tasks;
  const y = (value: number): number => TOP + PANEL_HEIGHT * (1 - (value - ticks[0]!) / (ticks.at(-1)! - ticks[0]!));
  let lastLabel = Number.NEGATIVE_INFINITY;
  const highestFirst = all.toSorted((one, other) => other.points.at(-1)![field] - one.points.at(-1)![field]);
  return [
    text(left, TOP - 14, title, 'font-weight="600"'),
    ...ticks.flatMap((tick) => [
      `<path d="M${left} ${y(tick).toFixed(1)}h${PANEL_WIDTH}" stroke="#e4e4e7"/>`,
      text(left - 8, y(tick) + 4, String(tick), 'text-anchor="end"'),
    ]),
    ...[0, tasks / 2, tasks].map((done) =>
      text(x(done), TOP + PANEL_HEIGHT + 20, done.toLocaleString("en"), 'text-anchor="middle"'),
    ),
    text(x(tasks / 2), TOP + PANEL_HEIGHT + 40, "tasks", 'text-anchor="middle"'),
    ...highestFirst.flatMap(({ name, colour, points }) => {
      const line = points.map((point) => `${x(point.tasks).toFixed(1)},${y(point[field]).toFixed(1)}`).join(" ");
      const last = points.at(-1)![field];
      lastLabel = Math.max(y(last) + 4, lastLabel + 15);
      return [
        `<polyline points="${line}" fill="none" stroke="${colour}" stroke-width="2.5" stroke-linejoin="round"/>`,
        text(x(tasks) + 8, lastLabel, `${name} ${last.toFixed(0)}`, `fill="${colour}" font-weight="600"`),
      ];
    }),
  ];
}

export function plot(all: readonly Series[]): string {
  const most = Math.max(...all.flatMap(({ points }) => points.map(({ skills }) => skills)));
  const step = Math.ceil(most / 4 / 20) * 20;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13" fill="#3f3f46" role="img">`,
    "<title>Simulation: success rate and size of a gated, an ungated and a frozen library</title>",
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    text(
      20,
      30,
      "Simulation: made-up tasks and an over-eager proposer, with no language model",
      'font-size="16" font-weight="600"',
    ),
    ...panel(50, "Chance of success, %", all, "success", [30, 40, 50, 60, 70, 80, 90]),
    ...panel(
      490,
      "Skills: 8 at the start, and a cap of 60 more",
      all,
      "skills",
      [0, 1, 2, 3, 4].map((tick) => tick * step),
    ),
    "</svg>\n",
  ].join("\n");
}
