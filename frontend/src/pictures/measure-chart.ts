import { html } from "lit";
import type { MeasureChart } from "../data/days";
import { say, sentences } from "../text";
import { day, HOUR_SECONDS, hours, number } from "../text/format";
import { hourLabel } from "./day-bars";
import { changeLines, dateTicks, levelsAround, shadedDays } from "./day-columns";
import { drawing, path, picture, rules, xAxis, yAxis, type LegendEntry } from "./frame";

const STEPS = [1, 2, 3, 4, 6, 12];
const MOST_STEPS = 4;
// With more days than this, dots of the full size would run together on a phone.
const MOST_LARGE_DOTS = 90;

/** For each unit: how much of it makes one step of the axis, and how a level is written. */
const AXES: Record<MeasureChart["unit"], [size: number, label: (level: number) => string]> = {
  time: [HOUR_SECONDS, hourLabel],
  count: [1, number],
  seconds: [HOUR_SECONDS, (seconds) => hours(seconds / HOUR_SECONDS)],
  hours: [1, hours],
};

/** A dot for each day's value, over the usual range, which steps at each change. */
export function measureChart(chart: MeasureChart) {
  const { points, usual, unit } = chart;
  const dates = points.map((point) => point.date);
  const [size, label] = AXES[unit];
  const values = [
    ...points.flatMap((point) => point.value ?? []),
    ...usual.flatMap(({ low, high }) => [low, high]),
    ...(unit === "time" ? [] : [0]),
  ];
  const steps = STEPS.map((step) => step * size);
  const levels = levelsAround(values, steps, MOST_STEPS).reverse();
  const y = (value: number) => (levels[0]! - value) / (levels[0]! - levels.at(-1)!);
  const dots = (counted: boolean) =>
    points.flatMap((point, index) =>
      point.value !== null && point.counted === counted
        ? `M${(index + 0.5) / points.length} ${y(point.value)}h0`
        : [],
    );
  const stretches = usual.map((row) => ({
    ...row,
    left: dates.filter((date) => date < row.start).length / dates.length,
    right: dates.filter((date) => date <= row.end).length / dates.length,
  }));
  const band = stretches.map(
    ({ left, right, low, high }) => `M${left} ${y(high)}H${right}V${y(low)}H${left}Z`,
  );
  const middle = stretches.map(({ left, right, value }) => `M${left} ${y(value)}H${right}`);
  return picture(
    "measure-chart",
    describe(chart),
    [
      yAxis(levels.map((level) => label(level))),
      html`<div class="plot ${points.length > MOST_LARGE_DOTS ? "dense" : ""}">
        ${shadedDays("unobserved", points, (point) => point.value === null)}
        ${drawing([
          rules([], levels.map(y)),
          path("band", band),
          path("middle", middle),
          path("dots", [...dots(true), ...dots(false)]),
          path("holes", dots(false)),
        ])}
        ${changeLines(dates, chart.changes)}
      </div>`,
      xAxis(dateTicks(dates)),
    ],
    [],
  );
}

/** The one legend of several charts. */
export function measureLegend(charts: MeasureChart[]): LegendEntry[] {
  const points = charts.flatMap((chart) => chart.points);
  return [
    ["day", say("measure_chart.day")],
    points.some((point) => point.value !== null && !point.counted) && [
      "hollow",
      say("measure_chart.not_counted"),
    ],
    charts.some((chart) => chart.usual.length) && ["usual", say("measure_chart.usual")],
    points.some((point) => point.value === null) && ["unobserved", say("days.not_known")],
    charts.some((chart) => chart.changes.length) && ["change", say("days.change")],
  ];
}

function describe({ name, points, usual, changes }: MeasureChart): string {
  const unknown = points.filter((point) => point.value === null).length;
  return sentences(
    say("measure_chart.description", { name, since: day(points[0]!.date) }),
    ...usual.map(({ start, end, range_text: range }) =>
      say("measure_chart.stretch", { from: day(start), to: day(end), range }),
    ),
    ...changes.map((change) => change.summary),
    unknown > 0 && say("days.unknown_days", { count: unknown }),
  );
}
