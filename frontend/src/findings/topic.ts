import type { Topic } from "../data/types";
import { runs } from "../pictures/frame";
import { dotted, label, say } from "../text";
import { series, weekdayName, WEEKDAYS } from "../text/format";

/** "Mon–Wed, Fri" */
export function weekdayRuns(weekdays: number[]): string {
  const days = runs(WEEKDAYS.length, (weekday) => weekdays.includes(weekday)).map(
    ([first, end]) => {
      const [from, to] = [weekdayName(first, "short"), weekdayName(end - 1, "short")];
      return from === to ? from : say("figure.short_range", { from, to });
    },
  );
  return series(days);
}

/** What a fact is about, such as "Coffee machine turns on · usual time · Mon–Fri". */
export function topicName({ name, predicate, weekdays }: Topic): string {
  const everyDay = weekdays.length === WEEKDAYS.length;
  return dotted(name, label("label.predicate", predicate), !everyDay && weekdayRuns(weekdays));
}
