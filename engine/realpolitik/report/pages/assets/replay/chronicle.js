// The list of events.

const PAGEFUL = 60;
// Events down to this importance may be too many for the whole world, but are part of one land's story.
const LEAST_FOR_A_LAND = 3;

function eventButton(event, side = page.state.side) {
  return button(`event ${event.tone ?? ""}`, [span(page.game.start + event.frame), span(event.text)], () => page.goTo(event, side), {
    "data-event": event.id,
    "data-key": `event-${side}-${event.id}`,
    "aria-current": event.id === page.state.event && side === page.state.side,
  });
}

/** Marks which of the events in a list are of this turn, which are to come, and which is chosen. */
function markEvents(list) {
  for (const row of list.querySelectorAll(".event")) {
    const { id, frame } = page.game.event(Number(row.dataset.event));
    row.classList.toggle("now", frame === page.state.frame);
    row.classList.toggle("to-come", frame > page.state.frame);
    row.setAttribute("aria-current", id === page.state.event);
  }
}

class Chronicle {
  list = byId("events");

  constructor() {
    const { lands, eventTypes } = page.game;
    fill(byId("land-filter"), option(0, "All lands"), lands.filter(Boolean).sort(byName).map((land) => option(land.number, land.name)));
    fill(byId("kind-filter"), option("", "Main events"), option("*", "All events"), eventTypes.map((type) => option(type, spelledOut(type))));
    byId("land-filter").onchange = ({ target }) => page.choose(Number(target.value), {});
    byId("kind-filter").onchange = ({ target }) => page.change({ kind: target.value });
  }

  show({ frame, land, kind, event }) {
    for (const choice of byId("land-filter").options) {
      const name = page.game.lands[choice.value]?.name;
      if (name && choice.textContent !== name) choice.textContent = name;
    }
    byId("land-filter").value = land;
    byId("kind-filter").value = kind;
    const isNewFilter = land !== this.land || kind !== this.kind;
    if (isNewFilter) this.#filter(land, kind);
    // A click in the list must not move the list from under the pointer.
    const clicked = !isNewFilter && this.list.querySelector(`[data-event="${event}"]`);
    if (clicked) clicked.scrollIntoView({ block: "nearest" });
    else this.#listAround(countWhile(this.events, (told) => (event ? told.id <= event : told.frame <= frame)));
    markEvents(this.list);
  }

  #filter(land, kind) {
    Object.assign(this, { land, kind });
    const isMain = (event) => event.notable || (land && event.importance && event.importance <= LEAST_FOR_A_LAND);
    const isOfKind = (event) => (kind ? kind === "*" || event.type === kind : isMain(event));
    this.events = page.game.events.filter((event) => isOfKind(event) && (!land || involves(event, land)));
  }

  /** `past` events come before the moment that is shown. */
  #listAround(past) {
    this.#list(past - PAGEFUL, past + PAGEFUL);
    const latest = this.rows[past - 1 - this.from];
    this.list.scrollTop = latest ? latest.offsetTop + latest.offsetHeight - this.list.clientHeight * 0.75 : 0;
  }

  /** Only a stretch of a long history is ever in the page. */
  #list(from, to) {
    [this.from, this.to] = [Math.max(0, from), Math.min(this.events.length, to)];
    this.rows = this.events.slice(this.from, this.to).map((event) => eventButton(event));
    const later = this.events.length - this.to;
    fill(this.list,
      this.from > 0 && button("more", `${grouped(this.from)} earlier`, () => this.#extend(PAGEFUL * 3, 0)),
      this.rows.length ? this.rows : page.welcome?.() || remark("No such event so far."),
      later > 0 && button("more", `${grouped(later)} later`, () => this.#extend(0, PAGEFUL * 3)));
  }

  #extend(earlier, later) {
    const [first, end, offset] = [this.from, this.to, this.list.scrollTop - this.rows[0].offsetTop];
    this.#list(this.from - earlier, this.to + later);
    markEvents(this.list);
    this.list.scrollTop = this.rows[first - this.from].offsetTop + offset;
    this.rows[earlier ? first - this.from - 1 : end - this.from].focus({ preventScroll: true });
  }
}
