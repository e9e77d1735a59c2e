import { mdiCheckCircleOutline } from "@mdi/js";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Exclusion, Finding, Followed } from "../data/types";
import { ExcludeDialog } from "../dialogs/exclude";
import { findingItem } from "../findings/finding";
import { dotted, empty, section, type Content } from "../ui/parts";
import { period } from "../format";
import { linkTo, SETTINGS } from "../links";
import { select } from "../ui/fields";
import { button, findingActions } from "./actions";
import { Pages } from "./pages";
import { homeCard, isLearning, milestoneList, warnings, watchList } from "./status";
import { View } from "./view";

const GROUPS = [
  ["earlier", "What has ended"],
  ["patterns", "News of patterns"],
  ["dismissed", "Dismissed"],
] as const;

const quietCard = (text: Content) => html`<p class="card quiet"><span>${text}</span></p>`;

@customElement("home-rhythms-now")
export class NowView extends View {
  @state() private group = "earlier";
  @state() private mining = false;

  private readonly open = new Pages<Finding>(this, "findings", 10, () => ({ group: "open" }));
  private readonly earlier = new Pages<Finding>(this, "findings", 5, () => ({ group: this.group }));
  private readonly exclusions = new Pages<Exclusion>(this, "exclusions", 5);
  private readonly followed = new Pages<Followed>(this, "followed", 8);

  override render() {
    const { overview } = this;
    const learning = isLearning(overview);
    const mine = html`<button aria-disabled=${this.mining} @click=${this.mine}>
      ${this.mining ? "Mining…" : "Mine now"}
    </button>`;
    return html`<div class="sections">
      <div class="stack">
        ${warnings(overview)} ${homeCard(overview, overview.status === "disabled" ? nothing : mine)}
      </div>
      <div class="columns">
        <div class="sections">
          ${learning && !this.open.total && !this.open.failed ? nothing : this.openSection()}
          ${learning ? section("What to expect", milestoneList(overview)) : nothing}
          ${this.earlierSection()}
        </div>
        <div class="sections">
          ${this.watchSection()} ${this.exclusionSection()} ${this.followedSection()}
        </div>
      </div>
    </div>`;
  }

  private findings = (rows: Finding[]) => {
    const item = (row: Finding) => {
      const link = linkTo(row);
      const show = html`<a class="button" href=${link ?? ""} aria-description=${row.summary}
        >Show</a
      >`;
      return findingItem(row, [link ? show : nothing, findingActions(this.shell, row)]);
    };
    return html`<ul class="card list">
      ${repeat(rows, (row) => row.id, item)}
    </ul>`;
  };

  private openSection() {
    const whenEmpty = empty(
      mdiCheckCircleOutline,
      "Nothing stands out",
      "Nothing that can be seen is unusual, late or dormant.",
    );
    return section("Worth a look", this.open.render("open findings", this.findings, whenEmpty));
  }

  private earlierSection() {
    return section(
      "Earlier",
      this.earlier.render("earlier findings", this.findings, quietCard("Nothing so far.")),
      html`<div class="fields">
        ${select("Show", this.group, GROUPS, (group) => (this.group = group))}
      </div>`,
    );
  }

  private watchSection() {
    const { watches } = this.overview;
    const hint = html`To be told when something is late, choose “Watch this” on a
      <a href="/home-rhythms/routines">routine</a>.`;
    return watches.length
      ? section(
          "Watched routines",
          watchList(watches),
          html`<a class="button" href=${SETTINGS}>Edit</a>`,
        )
      : section("Watched routines", quietCard(hint));
  }

  private exclusionSection() {
    const item = ({ id, start, end, reason }: Exclusion) =>
      html`<li class="row spread">
        <span class="text">${dotted(period(start, end), reason)}</span>
        ${button("Include again", period(start, end), () =>
          this.shell.act("restore", { id }, "Period included again"),
        )}
      </li>`;
    return section(
      "Excluded periods",
      this.exclusions.render(
        "excluded periods",
        (rows) =>
          html`<ul class="card list dense">
            ${repeat(rows, (row) => row.id, item)}
          </ul>`,
        quietCard("Had guests or builders? Take those days out of learning."),
      ),
      button("Add", "Exclude a period", () => this.shell.open(new ExcludeDialog())),
    );
  }

  private followedSection() {
    const item = ({ name, entity_id, area_name }: Followed) =>
      html`<li class="row spread" title=${entity_id}>
        <span class="text">${name}</span><span class="small text">${area_name}</span>
      </li>`;
    return section(
      "Followed",
      this.followed.render(
        "followed entities",
        (rows) =>
          html`<ul class="card list dense">
            ${rows.map(item)}
          </ul>`,
        quietCard(
          "Nothing yet. Doors, motion, lights, locks, people and power are followed as soon as they appear.",
        ),
      ),
      html`<a class="button" href=${SETTINGS}>Choose</a>`,
    );
  }

  private async mine(): Promise<void> {
    if (this.mining) return;
    this.mining = true;
    await this.shell.act("mine", {}, "The cycle has finished");
    this.mining = false;
  }
}
