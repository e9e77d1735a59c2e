import { mdiCheckCircleOutline } from "@mdi/js";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Exclusion, Finding, Followed } from "../data/types";
import { ExcludeDialog } from "../dialogs/exclude";
import { findingItem } from "../findings/finding";
import { choices, dotted, say, sayWithMarkup } from "../text";
import { period } from "../text/format";
import { empty, section, type Content } from "../ui/parts";
import { linkTo, PANEL, SETTINGS } from "../links";
import { select } from "../ui/fields";
import { button, findingActions } from "./actions";
import { PagedList } from "./paged-list";
import { homeCard, isLearning, milestoneList, warnings, watchList } from "./status";
import { View } from "./view";

const quietCard = (text: Content) => html`<p class="card quiet"><span>${text}</span></p>`;

/** How the home stands, with its findings, watches, excluded periods and followed entities. */
@customElement("home-rhythms-now")
export class NowView extends View {
  @state() private group = "earlier";
  @state() private mining = false;

  private readonly open = new PagedList<Finding>(this, "findings", 10, () => ({ group: "open" }));
  private readonly earlier = new PagedList<Finding>(this, "findings", 5, () => ({
    group: this.group,
  }));
  private readonly exclusions = new PagedList<Exclusion>(this, "exclusions", 5);
  private readonly followed = new PagedList<Followed>(this, "followed", 8);

  override render() {
    const { overview } = this;
    const learning = isLearning(overview);
    const mine = html`<button aria-disabled=${this.mining} @click=${this.mine}>
      ${this.mining ? say("now.mining") : say("now.mine")}
    </button>`;
    return html`<div class="sections">
      <div class="stack">
        ${warnings(overview)} ${homeCard(overview, overview.status === "disabled" ? nothing : mine)}
      </div>
      <div class="columns">
        <div class="sections">
          ${learning && !this.open.total && !this.open.failed ? nothing : this.openSection()}
          ${learning ? section(say("milestone.title"), milestoneList(overview)) : nothing}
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
        >${say("action.show")}</a
      >`;
      return findingItem(row, [link ? show : nothing, findingActions(this.context, row)]);
    };
    return html`<ul class="card list">
      ${repeat(rows, (row) => row.id, item)}
    </ul>`;
  };

  private openSection() {
    const whenEmpty = empty(mdiCheckCircleOutline, say("now.none_open"), say("now.none_open_hint"));
    return section(say("now.open"), this.open.render(say("now.open"), this.findings, whenEmpty));
  }

  private earlierSection() {
    return section(
      say("now.earlier"),
      this.earlier.render(say("now.earlier"), this.findings, quietCard(say("now.none_earlier"))),
      html`<div class="fields">
        ${select(say("filter.show"), this.group, choices("label.finding_group"), (group) => (this.group = group))}
      </div>`,
    );
  }

  private watchSection() {
    const { watches } = this.overview;
    const link = html`<a href="${PANEL}/routines">${say("now.no_watches_link")}</a>`;
    const hint = sayWithMarkup("now.no_watches", { link });
    return watches.length
      ? section(
          say("now.watches"),
          watchList(watches),
          html`<a class="button" href=${SETTINGS}>${say("now.edit_watches")}</a>`,
        )
      : section(say("now.watches"), quietCard(hint));
  }

  private exclusionSection() {
    const item = ({ id, start, end, reason }: Exclusion) =>
      html`<li class="row spread">
        <span class="text">${dotted(period(start, end), reason)}</span>
        ${button(say("now.include_again"), period(start, end), () =>
          this.context.act("restore", { id }, say("exclude.undone")),
        )}
      </li>`;
    return section(
      say("now.exclusions"),
      this.exclusions.render(
        say("now.exclusions"),
        (rows) =>
          html`<ul class="card list dense">
            ${repeat(rows, (row) => row.id, item)}
          </ul>`,
        quietCard(say("now.no_exclusions")),
      ),
      button(say("now.add_exclusion"), say("exclude.title"), () =>
        this.context.open(new ExcludeDialog()),
      ),
    );
  }

  private followedSection() {
    const item = ({ name, entity_id, area_name }: Followed) =>
      html`<li class="row spread" title=${entity_id}>
        <span class="text">${name}</span><span class="small text">${area_name}</span>
      </li>`;
    return section(
      say("now.followed"),
      this.followed.render(
        say("now.followed"),
        (rows) =>
          html`<ul class="card list dense">
            ${rows.map(item)}
          </ul>`,
        quietCard(say("now.none_followed")),
      ),
      html`<a class="button" href=${SETTINGS}>${say("now.choose_followed")}</a>`,
    );
  }

  private async mine(): Promise<void> {
    if (this.mining) return;
    this.mining = true;
    await this.context.act("mine", {}, say("now.mined"));
    this.mining = false;
  }
}
