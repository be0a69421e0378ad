// What is being looked at, kept in the address, so that a link, a reload or Back returns to it.

// Browsers refuse an address that is changed many times a second.
const ADDRESS_DELAY = 350;

/** The tab that an address opens when it names none. */
function usualTab({ land, event, kind, war }, page) {
  if (war) return "war-stories";
  if (event || kind) return "chronicle";
  return land ? "dossier" : page.comparison ? "differences" : "chronicle";
}

class Address {
  constructor(page) {
    this.page = page;
  }

  /** The number of the land as which the history is seen, which decides what else there is. */
  viewer(hash) {
    const id = new URLSearchParams(hash.slice(1)).get("as");
    return this.page.viewers.find((land) => land.id === id)?.number ?? 0;
  }

  /** The state, and the camera's zoom and centre if they are given. Nonsense is passed over. */
  read(hash) {
    const { page } = this;
    this.#forget();
    const given = new URLSearchParams(hash.slice(1));
    const whole = (name) => Math.trunc(Number(given.get(name))) || 0;
    const side = Number(given.get("side") === "variant" && page.games.length > 1);
    const game = page.games[side];
    const [event, war] = [game.event(whole("event")), game.war(whole("war"))];
    const usualFrame = event?.frame ?? war?.from ?? page.parting ?? 0;
    const state = {
      side,
      viewer: game.viewer,
      frame: clamp(given.has("turn") ? whole("turn") - game.start : usualFrame, 0, page.last),
      view: page.views.has(given.get("view")) ? given.get("view") : "owner",
      kind: game.kinds.includes(given.get("kind")) ? given.get("kind") : "",
      land: game.landById(given.get("land"))?.number ?? 0,
      event: event?.id ?? 0,
      war: war?.id ?? 0,
    };
    state.tab = page.tabs.includes(given.get("tab")) ? given.get("tab") : usualTab(state, page);
    const place = (given.get("zoom") ?? "").split("_").map(parseFloat);
    return { state, place: place.length === 3 && place.every(Number.isFinite) ? place : null };
  }

  hash() {
    const { page, page: { game, camera, state } } = this;
    const { frame, view, land, kind, event, war, tab, side } = state;
    const chosen = {
      view: view !== "owner" && view,
      land: game.lands[land]?.id,
      as: game.lands[state.viewer]?.id,
      kind,
      war,
      event,
      tab: tab !== usualTab(state, page) && tab,
      side: side && "variant",
      // Left out, it would follow the event or the war.
      zoom: (event || war || camera.hasMoved) && camera.place.join("_"),
    };
    return `#${new URLSearchParams([["turn", game.start + frame], ...Object.entries(chosen).filter(([, value]) => value)])}`;
  }

  /** Each change is a step for Back to undo, but a run of one `gesture`, such as a drag, is one step. */
  write(gesture) {
    if (gesture && gesture === this.gesture) {
      this.waiting = this.hash();
      this.timer ??= setTimeout(() => this.#catchUp(), ADDRESS_DELAY);
      return;
    }
    this.#catchUp();
    if (this.hash() === location.hash) return;
    this.#put("pushState", this.hash());
    this.gesture = gesture;
  }

  /** Puts the address in its usual form, without making a step of that. */
  tidy() {
    this.#put("replaceState", this.hash());
  }

  endGesture() {
    this.#catchUp();
    this.gesture = null;
  }

  #catchUp() {
    if (this.waiting) this.#put("replaceState", this.waiting);
    this.timer = clearTimeout(this.timer);
    this.waiting = null;
  }

  #forget() {
    this.waiting = null;
    this.endGesture();
  }

  #put(method, hash) {
    try {
      history[method](null, "", hash);
    } catch {
      // Too many changes, or a frame that has no address. The page works without.
    }
  }
}
