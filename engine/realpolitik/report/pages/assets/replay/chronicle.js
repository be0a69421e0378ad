// The list of events.

const PAGEFUL = 60;
// Events down to this importance may be too many for the whole world, but are part of one land's story.
const LEAST_FOR_A_LAND = 3;

function eventButton(event, page, side = page.state.side) {
  const attributes = {
    class: `event ${event.tone ?? ""}`,
    "data-event": event.id,
    "data-key": `event-${side}-${event.id}`,
    "aria-current": event.id === page.state.event && side === page.state.side,
    click: () => page.goTo(event, side),
  };
  return html("button", attributes, html("span", {}, page.game.start + event.frame), html("span", {}, event.text));
}

function markEvent(button, { game, state }) {
  const { id, frame } = game.event(Number(button.dataset.event));
  button.classList.toggle("now", frame === state.frame);
  button.classList.toggle("to-come", frame > state.frame);
  button.setAttribute("aria-current", id === state.event);
}

class Chronicle {
  constructor(page) {
    this.page = page;
    this.list = byId("events");
    const { lands, kinds } = page.game;
    byId("land-filter").replaceChildren(option(0, "All lands"), ...lands.filter(Boolean).sort(byName).map((land) => option(land.number, land.name)));
    byId("kind-filter").replaceChildren(option("", "Main events"), option("*", "All events"), ...kinds.slice(2).map((kind) => option(kind, spelledOut(kind))));
    byId("land-filter").onchange = ({ target }) => page.choose(Number(target.value), {});
    byId("kind-filter").onchange = ({ target }) => page.change({ kind: target.value });
  }

  show({ frame, land, kind, event }) {
    for (const option of byId("land-filter").options) {
      const name = this.page.game.lands[option.value]?.name;
      if (name && option.textContent !== name) option.textContent = name;
    }
    byId("land-filter").value = land;
    byId("kind-filter").value = kind;
    const isNewFilter = land !== this.land || kind !== this.kind;
    if (isNewFilter) this.#filter(land, kind);
    // A click in the list must not move the list from under the pointer.
    const clicked = !isNewFilter && this.list.querySelector(`[data-event="${event}"]`);
    if (!clicked) {
      const isPast = (listed) => (event ? listed.id <= event : listed.frame <= frame);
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
      ...(this.rows.length ? this.rows : this.page.welcome?.() ?? [html("p", { class: "faint" }, "No such event so far.")]),
      ...more(this.events.length - this.to, "later", 0, PAGEFUL * 3),
    );
  }

  #extend(earlier, later) {
    const [first, end, offset] = [this.from, this.to, this.list.scrollTop - this.rows[0].offsetTop];
    this.#list(this.from - earlier, this.to + later);
    this.#markRows();
    this.list.scrollTop = this.rows[first - this.from].offsetTop + offset;
    this.rows[earlier ? first - this.from - 1 : end - this.from].focus({ preventScroll: true });
  }

  #markRows() {
    for (const row of this.rows) markEvent(row, this.page);
  }
}
