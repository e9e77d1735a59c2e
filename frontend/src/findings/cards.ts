/** The cards of routines, rooms and appliances: a name, a state, a sentence and a picture. */
import { html, nothing } from "lit";
import type { Appliance, Finding, HeatMap, Room, Routine } from "../data/types";
import { actogram } from "../pictures/actogram";
import { bandChart } from "../pictures/band-chart";
import { heatMap } from "../pictures/heat-map";
import { findLabel, say, sentences } from "../text";
import { dayAndTime } from "../text/format";
import { actionRow, type Content } from "../ui/parts";
import { findingInCard } from "./finding";
import { stateChip } from "./appearance";

interface Card {
  title: string;
  chip: Content;
  about: string;
  picture: Content;
  finding: Finding | null;
  actions: Content;
}

const card = ({ title, chip, about, picture, finding, actions }: Card) =>
  html`<article class="card">
    <header>
      <h3>${title}</h3>
      ${chip}
      <p class="quiet">${about}</p>
    </header>
    ${picture} ${findingInCard(finding)} ${actionRow(actions)}
  </article>`;

/** How many days a room's or an appliance's normal rests on, or still needs. */
export function learningText({ ready, learned_days, days_needed }: HeatMap | Appliance): string {
  return ready
    ? say("learning.done", { count: learned_days })
    : say("learning.ongoing", { days: learned_days, count: days_needed });
}

export function routineCard(routine: Routine, actions: Content = nothing) {
  const { summary, last_seen, dormant, pattern_type } = routine.rhythm;
  return card({
    title: routine.name,
    chip: stateChip(dormant ? "dormant" : pattern_type, "label.rhythm"),
    about: sentences(summary, say("routine.last_seen", { time: dayAndTime(last_seen) })),
    picture: actogram(routine),
    finding: routine.finding,
    actions,
  });
}

export const roomCard = (room: Room, actions: Content = nothing) =>
  card({
    title: room.area === null ? say("rooms.whole_home") : room.name,
    chip: stateChip(room.state),
    about: sentences(findLabel("label.room_reason", room.reason), learningText(room)),
    picture: heatMap(room),
    finding: room.finding,
    actions,
  });

export const applianceCard = (appliance: Appliance, actions: Content = nothing) =>
  card({
    title: appliance.name,
    chip: stateChip(appliance.state),
    about: appliance.ready ? appliance.summary : learningText(appliance),
    picture: bandChart(appliance),
    finding: appliance.finding,
    actions,
  });
