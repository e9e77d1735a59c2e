import { nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { PanelContext } from "../context";
import type { Finding } from "../data/types";
import { findingItem } from "../findings/finding";
import { say } from "../text";
import { cardList, section } from "../ui/parts";
import { findingActions, showLink } from "./actions";
import type { PagedList } from "./paged-list";

/** Trends, each with a link to the Days view. While there is none, there is no section. */
export function trendSection(context: PanelContext, trends: PagedList<Finding>) {
  if (!trends.total && !trends.failed) return nothing;
  const item = (row: Finding) => findingItem(row, [showLink(row), findingActions(context, row)]);
  const list = (rows: Finding[]) => cardList(repeat(rows, (row) => row.id, item));
  return section(say("days.trends"), trends.render(say("days.trends"), list, nothing));
}
