import { html } from "lit";
import type { Appliance } from "../data/types";
import { say, sentences } from "../text";
import { day, dayAndTime, isoDate, number } from "../text/format";
import { between, drawing, path, picture, rules, runs, xAxis, yAxis, type Tick } from "./frame";

// A week's dates fit side by side on a wide card.
const MOST_TICKS = 7;
// Enough to tell 1,013.25 from 1,013.3, and few enough to hide floating-point noise.
const AXIS_DIGITS = 6;

function withUnit(amount: string, unit: string | null): string {
  if (unit === "%") return say("figure.percent", { amount });
  return unit ? say("figure.with_unit", { amount, unit }) : amount;
}

/** A sensor's readings over its usual band, with its deviations shaded. */
export function bandChart(chart: Appliance) {
  const { readings, low, high, deviations, unit } = chart;
  const count = readings.length;
  const start = Date.parse(chart.start);
  const step = chart.step_seconds * 1000;
  const share = (at: string | null) => (at ? (Date.parse(at) - start) / (count * step) : 1);

  const levels = roundLevels([...readings, ...low, ...high].filter((value) => value !== null));
  const [top, bottom] = [levels[0]!, levels.at(-1)!];
  const points = (values: (number | null)[], from: number, to: number) =>
    values.slice(from, to).map((value, index) => {
      const [x, y] = [(from + index + 0.5) / count, (top - value!) / (top - bottom)];
      return `${x.toFixed(4)} ${y.toFixed(4)}`;
    });
  const line = runs(count, (index) => readings[index] !== null).map(
    ([from, to]) => `M${points(readings, from, to).join("L")}h0`,
  );
  const band = runs(count, (index) => low[index] !== null && high[index] !== null).map(
    ([from, to]) =>
      `M${[...points(high, from, to), ...points(low, from, to).reverse()].join("L")}Z`,
  );
  const gaps = runs(count, (index) => readings[index] === null);
  const ticks = dayTicks(start, step, count);
  const grid = rules(
    ticks.map((tick) => tick.at),
    levels.map((_, index) => index / (levels.length - 1)),
  );
  return picture(
    "band-chart",
    describe(chart),
    [
      yAxis(levels.map((level) => withUnit(number(level, AXIS_DIGITS), unit))),
      html`<div class="plot">
        ${drawing([grid, path("band", band)])}
        ${gaps.map(
          ([from, to]) =>
            html`<i class="unobserved" style=${between(from / count, to / count)}></i>`,
        )}
        ${deviations.map(
          (one) =>
            html`<i
              class="deviation"
              title=${one.summary}
              style=${between(share(one.start), share(one.end))}
            ></i>`,
        )}
        ${drawing(path("readings", line))}
      </div>`,
      xAxis(ticks),
    ],
    [
      ["stroke", say("band_chart.readings")],
      band.length > 0 && ["usual", say("band_chart.usual")],
      deviations.length > 0 && ["deviation", say("band_chart.deviation")],
      gaps.length > 0 && ["unobserved", say("legend.unobserved")],
    ],
  );
}

/** A few round values that enclose all the values, from the top down. */
function roundLevels(values: number[]): number[] {
  const [least, most] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const rough = (most - least || Math.abs(most) || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough)!;
  const first = Math.floor(least / step);
  const last = Math.max(Math.ceil(most / step), first + 1);
  return Array.from({ length: last - first + 1 }, (_, index) => (last - index) * step);
}

/** The home's midnights, thinned out to fit. */
function dayTicks(start: number, step: number, count: number): Tick[] {
  const dates = Array.from({ length: count }, (_, index) => isoDate(start + index * step));
  const midnights = [...dates.keys()].filter((index) => index && dates[index] !== dates[index - 1]);
  const every = Math.ceil(midnights.length / MOST_TICKS);
  return midnights
    .filter((index, place) => place % every === 0 && index / count < 0.95)
    .map((index, place, all) => ({
      at: index / count,
      text: day(dates[index]!),
      minor: all.length > 4 && place % 2 > 0,
    }));
}

function describe({ name, readings, unit, start, deviations }: Appliance): string {
  const seen = readings.filter((value) => value !== null);
  const chart = { name, since: dayAndTime(start) };
  if (!seen.length) return say("band_chart.empty_description", chart);
  const [least, most] = [Math.min(...seen), withUnit(number(Math.max(...seen)), unit)];
  return sentences(
    say("band_chart.description", { ...chart, least, most }),
    say("band_chart.deviations", { count: deviations.length }),
  );
}
