// The list of events, and the chain of causes of the chosen one.

const PAGEFUL = 60;
const MOST_EFFECTS = 4;
// Events down to this importance may be too many for the whole world, but are part of one land's story.
const LEAST_FOR_A_LAND = 3;

function eventButton(event, page) {
  const attributes = {
    class: `event ${event.tone ?? ""}`,
    "data-event": event.id,
    "aria-current": event.id === page.state.event,
    click: () => page.goTo(event),
  };
  return html("button", attributes, html("span", {}, page.game.start + event.frame), html("span", {}, event.text));
}

class Chronicle {
  constructor(page) {
    this.page = page;
    this.list = byId("events");
    const { lands, events } = page.game;
    const option = (value, words) => html("option", { value }, words);
    const byName = lands.filter(Boolean).sort((a, b) => a.name.localeCompare(b.name));
    byId("land-filter").append(option(0, "All lands"), ...byName.map((land) => option(land.number, land.name)));
    const types = [...new Set(events.map((event) => event.type))].sort();
    this.kinds = ["", "*", ...types];
    byId("kind-filter").append(option("", "Main events"), option("*", "All events"), ...types.map((it) => option(it, spelledOut(it))));
    byId("land-filter").addEventListener("change", ({ target }) => page.change({ land: Number(target.value), event: 0 }));
    byId("kind-filter").addEventListener("change", ({ target }) => page.change({ kind: target.value }));
  }

  show({ frame, land, kind, event }) {
    for (const option of byId("land-filter").options) {
      const name = this.page.game.lands[option.value]?.name;
      if (name && option.textContent !== name) option.textContent = name;
    }
    byId("land-filter").value = land;
    byId("kind-filter").value = kind;
    this.#showCauses(event);
    const isNewFilter = land !== this.land || kind !== this.kind;
    if (isNewFilter) this.#filter(land, kind);
    // A click in the list must not move the list from under the pointer.
    const clicked = !isNewFilter && this.list.querySelector(`[data-event="${event}"]`);
    if (!clicked) {
      const isPast = (it) => (event ? it.id <= event : it.frame <= frame);
      const past = countWhile(this.events, isPast);
      this.#list(past - PAGEFUL, past + PAGEFUL);
      const latest = this.rows[past - 1 - this.from];
      this.list.scrollTop = latest ? latest.offsetTop + latest.offsetHeight - this.list.clientHeight * 0.75 : 0;
    }
    this.#markRows();
    if (clicked) clicked.scrollIntoView({ block: "nearest" });
  }

  #filter(land, kind) {
    Object.assign(this, { land, kind });
    const isMain = (event) => event.notable || (land && event.importance && event.importance <= LEAST_FOR_A_LAND);
    const isOfKind = (event) => (kind ? kind === "*" || event.type === kind : isMain(event));
    this.events = this.page.game.events.filter((event) => isOfKind(event) && (!land || involves(event, land)));
  }

  /** Only a stretch of a long history is ever in the page. */
  #list(from, to) {
    [this.from, this.to] = [Math.max(0, from), Math.min(this.events.length, to)];
    this.rows = this.events.slice(this.from, this.to).map((event) => eventButton(event, this.page));
    const more = (count, words, earlier, later) =>
      count ? [html("button", { class: "more", click: () => this.#extend(earlier, later) }, `${grouped(count)} ${words}`)] : [];
    this.list.replaceChildren(
      ...more(this.from, "earlier", PAGEFUL * 3, 0),
      ...(this.rows.length ? this.rows : [html("p", { class: "faint" }, "No such event in this game.")]),
      ...more(this.events.length - this.to, "later", 0, PAGEFUL * 3),
    );
  }

  #extend(earlier, later) {
    const [first, offset] = [this.from, this.list.scrollTop - this.rows[0].offsetTop];
    this.#list(this.from - earlier, this.to + later);
    this.#markRows();
    this.list.scrollTop = this.rows[first - this.from].offsetTop + offset;
  }

  #markRows() {
    const { frame, event: chosen } = this.page.state;
    this.rows.forEach((row, at) => {
      const event = this.events[this.from + at];
      row.classList.toggle("now", event.frame === frame);
      row.classList.toggle("to-come", event.frame > frame);
      row.setAttribute("aria-current", event.id === chosen);
    });
  }

  #showCauses(id) {
    const { page } = this;
    const card = byId("causes");
    card.hidden = !id;
    if (!id) return;
    const chain = page.game.chain(page.game.event(id));
    const effects = page.game.events.filter((event) => event.cause === id);
    const heading = (words, ...rest) => html("div", { class: "heading" }, html("h3", {}, words), rest);
    const note = (words) => html("p", { class: "faint" }, words);
    const buttons = (events) => events.map((event) => eventButton(event, page));
    card.replaceChildren(
      heading("How it came about", closeButton("Close", () => page.change({ event: 0 }))),
      html("div", { id: "chain" }, buttons(chain), chain.length === 1 && note("No earlier event led to this.")),
      html(
        "div",
        { id: "effects" },
        effects.length > 0 && heading("What it led to"),
        buttons(effects.slice(0, MOST_EFFECTS)),
        effects.length > MOST_EFFECTS && note(`and ${grouped(effects.length - MOST_EFFECTS)} more`),
      ),
    );
  }
}
