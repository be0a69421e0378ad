// What is being looked at, kept in the address, so that a link, a reload or Back returns to it.

// Browsers refuse an address that is changed many times a second.
const ADDRESS_DELAY = 350;

/** The tab that an address opens when it names none. */
function usualTab({ land, event, kind, war }) {
  if (war) return "war-stories";
  if (event || kind) return "chronicle";
  return land ? "dossier" : page.comparison ? "differences" : "chronicle";
}

/** The state that an address names, for histories that are already seen as its viewer. Nonsense is passed over. */
function stateNamed(given) {
  const whole = (name) => Math.trunc(Number(given.get(name))) || 0;
  const oneOf = (name, choices, usual) => (choices.includes(given.get(name)) ? given.get(name) : usual);
  const side = Number(given.get("side") === "variant" && page.games.length > 1);
  const game = page.games[side];
  const [event, war] = [game.event(whole("event")), game.war(whole("war"))];
  const usualFrame = event?.frame ?? war?.from ?? page.parting ?? 0;
  const state = {
    side,
    viewer: game.viewer,
    frame: clamp(given.has("turn") ? whole("turn") - game.start : usualFrame, 0, page.last),
    view: oneOf("view", [...page.views.keys()], "owner"),
    kind: oneOf("kind", ["*", ...game.eventTypes], ""),
    land: game.landById(given.get("land"))?.number ?? 0,
    event: event?.id ?? 0,
    war: war?.id ?? 0,
  };
  return { ...state, tab: oneOf("tab", page.tabs, usualTab(state)) };
}

class Address {
  /** What the address should say now. */
  get parts() {
    const { game, camera, state } = page;
    const { frame, view, land, viewer, kind, event, war, tab, side } = state;
    const chosen = {
      view: view !== "owner" && view,
      land: game.lands[land]?.id,
      as: game.lands[viewer]?.id,
      kind,
      war,
      event,
      tab: tab !== usualTab(state) && tab,
      side: side && "variant",
      // Left out, it would follow the event or the war.
      zoom: (event || war || camera.hasMoved) && camera.place.join("_"),
    };
    return new URLSearchParams([["turn", game.start + frame], ...Object.entries(chosen).filter(([, value]) => value)]);
  }

  /** Each change is a step for Back to undo, but a run of one `gesture`, such as a drag, is one step. */
  write(gesture) {
    const hash = `#${this.parts}`;
    if (gesture && gesture === this.gesture) {
      this.waiting = hash;
      this.timer ??= setTimeout(() => this.#catchUp(), ADDRESS_DELAY);
      return;
    }
    this.#catchUp();
    if (hash === location.hash) return;
    this.#put("pushState", hash);
    this.gesture = gesture;
  }

  /** Puts the address in its usual form, without making a step of that. */
  tidy() {
    this.waiting = `#${this.parts}`;
    this.#catchUp();
  }

  endGesture() {
    this.#catchUp();
    this.gesture = null;
  }

  #catchUp() {
    if (this.waiting) this.#put("replaceState", this.waiting);
    clearTimeout(this.timer);
    this.timer = this.waiting = null;
  }

  #put(method, hash) {
    try {
      history[method](null, "", hash);
    } catch {
      // Too many changes, or a frame that has no address. The page works without.
    }
  }
}
