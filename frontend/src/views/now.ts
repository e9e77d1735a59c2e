import { mdiCheckCircleOutline } from "@mdi/js";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type {
  Alert,
  Exclusion,
  Finding,
  Followed,
  Offer,
  Quietened,
  WatchRow,
} from "../data/types";
import { ExcludeDialog } from "../dialogs/exclude";
import { WatchDialog } from "../dialogs/watch";
import { findingItem } from "../findings/finding";
import { choices, dotted, say } from "../text";
import { period, WEEKDAYS } from "../text/format";
import { cardList, empty, foldedSection, notice, section, type Content } from "../ui/parts";
import { fromAddress, SETTINGS } from "../links";
import { select } from "../ui/fields";
import { button, findingActions, showLink } from "./actions";
import { alertCards, failedSends, quietenedList, toldSection } from "./alerts";
import { PagedList } from "./paged-list";
import { homeCard, isLearning, milestoneList, warnings } from "./status";
import { trendSection } from "./trends";
import { View } from "./view";
import { offerList, watchList } from "./watches";

const quietCard = (text: Content) => html`<p class="card quiet"><span>${text}</span></p>`;

/** How the home stands: its alerts, who is told, its watches, and the log of findings. */
@customElement("home-rhythms-now")
export class NowView extends View {
  @state() private group = "earlier";
  @state() private mining = false;
  @state() private linkedAlert = "";
  @state() private linkedWatch = "";
  /** A folded list is not read. Offers start unfolded while nothing is watched. */
  @state() private unfolded: { cleared?: boolean; log?: boolean; offers?: boolean } = {};
  private scrolledTo = "";

  private readonly alerts = new PagedList<Alert>(this, "alerts", 10, () => ({
    group: "open",
    linked: this.linkedAlert,
  }));
  private readonly cleared = new PagedList<Alert>(this, "alerts", 5, () =>
    this.unfolded.cleared ? { group: "cleared" } : null,
  );
  private readonly trends = new PagedList<Finding>(this, "findings", 3, () => ({
    group: "open_trends",
  }));
  private readonly quietened = new PagedList<Quietened>(this, "quietened", 5);
  private readonly open = new PagedList<Finding>(this, "findings", 10, () =>
    this.unfolded.log ? { group: "open" } : null,
  );
  private readonly earlier = new PagedList<Finding>(this, "findings", 5, () =>
    this.unfolded.log ? { group: this.group } : null,
  );
  private readonly watches = new PagedList<WatchRow>(this, "watches", 20);
  private readonly exclusions = new PagedList<Exclusion>(this, "exclusions", 5);
  private readonly followed = new PagedList<Followed>(this, "followed", 8);
  // Last, as it can take the longest.
  private readonly offers = new PagedList<Offer>(this, "watch_offers", 3, () =>
    this.showsOffers && !this.overview.importing ? {} : null,
  );

  private get showsOffers(): boolean {
    return this.unfolded.offers ?? !this.overview.watches.length;
  }

  protected override readAddress(): void {
    super.readAddress();
    [this.linkedAlert, this.linkedWatch] = [fromAddress("alert"), fromAddress("watch")];
  }

  /** Brings what a link names into view, once the alerts above it have their height. */
  override updated(): void {
    const linked = this.linkedAlert || this.linkedWatch;
    const element = this.renderRoot.querySelector('[aria-current="true"]');
    if (!element || this.alerts.total === undefined || linked === this.scrolledTo) return;
    this.scrolledTo = linked;
    element.scrollIntoView({ block: "nearest" });
  }

  override render() {
    const { overview, context, quietened } = this;
    const learning = isLearning(overview);
    const mine = html`<button aria-disabled=${this.mining} @click=${this.mine}>
      ${this.mining ? say("now.mining") : say("now.mine")}
    </button>`;
    const hasAlerts = this.alerts.total || this.alerts.failed || this.linkedAlert;
    const sources = (rows: Quietened[]) => quietenedList(context, rows);
    return html`<div class="sections">
      <div class="stack">
        ${warnings(overview)} ${failedSends(context, overview)}
        ${homeCard(overview, overview.status === "disabled" ? nothing : mine)}
      </div>
      <div class="columns">
        <div class="sections">
          ${learning && !hasAlerts ? nothing : this.alertSection()}
          ${trendSection(context, this.trends)}
          ${learning ? section(say("milestone.title"), milestoneList(overview)) : nothing}
          ${
            quietened.total || quietened.failed
              ? section(
                  say("quietened.title"),
                  quietened.render(say("quietened.title"), sources, nothing),
                )
              : nothing
          }
          <div class="stack">${this.clearedSection()} ${this.logSection()}</div>
        </div>
        <div class="sections">
          ${toldSection(context, overview)} ${this.watchSection()} ${this.exclusionSection()}
          ${this.followedSection()}
        </div>
      </div>
    </div>`;
  }

  private folded(name: keyof NowView["unfolded"], title: string, body: () => Content) {
    const unfolded = name === "offers" ? this.showsOffers : !!this.unfolded[name];
    const toggle = (to: boolean) => (this.unfolded = { ...this.unfolded, [name]: to });
    return foldedSection(title, unfolded, toggle, body);
  }

  private alertSection() {
    const linked = this.linkedAlert;
    const gone = linked && this.alerts.lacks((row) => row.id === linked);
    return section(say("now.alerts"), [
      gone ? notice(say("now.alert_gone")) : nothing,
      this.alerts.render(
        say("now.alerts"),
        (rows) => alertCards(this.context, rows, linked),
        empty(mdiCheckCircleOutline, say("now.no_alerts"), say("now.no_alerts_hint")),
      ),
    ]);
  }

  private clearedSection() {
    const cards = (rows: Alert[]) => alertCards(this.context, rows);
    return this.folded("cleared", say("now.cleared"), () =>
      this.cleared.render(say("now.cleared"), cards, quietCard(say("now.none_earlier"))),
    );
  }

  private logSection() {
    const item = (row: Finding) =>
      findingItem(row, [showLink(row), findingActions(this.context, row)]);
    const findings = (rows: Finding[]) => cardList(repeat(rows, (row) => row.id, item));
    return this.folded("log", say("now.log"), () => [
      html`<p class="quiet">${say("now.log_hint")}</p>`,
      section(
        say("now.open"),
        this.open.render(say("now.open"), findings, quietCard(say("now.none_open"))),
      ),
      section(
        say("now.earlier"),
        this.earlier.render(say("now.earlier"), findings, quietCard(say("now.none_earlier"))),
        html`<div class="fields">
          ${select(say("filter.show"), this.group, choices("label.finding_group"), (group) => (this.group = group))}
        </div>`,
      ),
    ]);
  }

  private watchSection() {
    const { context, overview } = this;
    const add = () => {
      const weekdays = [...WEEKDAYS];
      context.open(
        new WatchDialog({ name: "", kind: "by_time", events: [], weekdays, presence: [] }),
      );
    };
    const offers = () =>
      this.offers.render(
        say("offer.title"),
        (rows) => offerList(context, rows),
        quietCard(say("offer.none")),
      );
    return section(
      say("now.watches"),
      [
        this.watches.render(
          say("now.watches"),
          (rows) => watchList(rows, this.linkedWatch),
          quietCard(say("now.no_watches")),
        ),
        overview.importing ? nothing : this.folded("offers", say("offer.title"), offers),
      ],
      html`<div class="row">
        ${overview.watches.length ? html`<a class="button" href=${SETTINGS}>${say("now.edit_watches")}</a>` : nothing}
        ${button(say("now.add_watch"), say("watch.title"), add)}
      </div>`,
    );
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
          cardList(
            repeat(rows, (row) => row.id, item),
            { dense: true },
          ),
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
        (rows) => cardList(rows.map(item), { dense: true }),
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
