/** The cards of routines, rooms and appliances: a name, a state, a sentence and a picture. */
import { html, nothing } from "lit";
import type { Appliance, Finding, HeatMap, Room, Routine } from "../data/types";
import { counted, dayAndTime } from "../format";
import { actogram } from "../pictures/actogram";
import { bandChart } from "../pictures/band-chart";
import { heatMap } from "../pictures/heat-map";
import { actionRow, type Content } from "../ui/parts";
import { findingInCard } from "./finding";
import { PLACE_REASONS, stateChip } from "./labels";

interface Card {
  title: string;
  state: string;
  about: string;
  picture: Content;
  finding: Finding | null;
  actions: Content;
}

const card = ({ title, state, about, picture, finding, actions }: Card) =>
  html`<article class="card">
    <header>
      <h3>${title}</h3>
      ${stateChip(state)}
      <p class="quiet">${about}</p>
    </header>
    ${picture} ${findingInCard(finding)} ${actionRow(actions)}
  </article>`;

export function learned({ ready, learned_days, days_needed }: HeatMap | Appliance): string {
  return ready
    ? `Learned from ${counted(learned_days, "day")}.`
    : `Still learning: ${learned_days} of ${days_needed} days.`;
}

export function routineCard(routine: Routine, actions: Content = nothing) {
  const { summary, last_seen, dormant, pattern_type } = routine.rhythm;
  return card({
    title: routine.name,
    state: dormant ? "dormant" : pattern_type.replace("_recurring", ""),
    about: `${summary} Last on ${dayAndTime(last_seen)}.`,
    picture: actogram(routine),
    finding: routine.finding,
    actions,
  });
}

export const roomCard = (room: Room, actions: Content = nothing) =>
  card({
    title: room.area === null ? "Whole home" : room.name,
    state: room.state,
    about: `${PLACE_REASONS[room.reason ?? ""] ?? ""} ${learned(room)}`,
    picture: heatMap(room),
    finding: room.finding,
    actions,
  });

export const applianceCard = (appliance: Appliance, actions: Content = nothing) =>
  card({
    title: appliance.name,
    state: appliance.state,
    about: appliance.ready ? appliance.summary : learned(appliance),
    picture: bandChart(appliance),
    finding: appliance.finding,
    actions,
  });
