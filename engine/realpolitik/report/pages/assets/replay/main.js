// The page: one state, and parts that each show it.

// Browsers refuse an address that is changed many times a second.
const ADDRESS_DELAY = 150;

class Page {
  constructor(data) {
    const game = (this.game = new GameHistory(data));
    this.geography = new Geography(data.map, game.provinces);
    const outcome = game.winner ? ` · ${game.lands[game.winner].name} wins` : "";
    byId("title").textContent = game.name;
    byId("subtitle").textContent = `seed ${game.seed} · ${counted(game.last, "turn")}${outcome}`;
    Object.keys(VIEWS).forEach((view, at) => {
      const attributes = { "data-view": view, title: `Colour by ${view} (${at + 1})`, click: () => this.change({ view }) };
      byId("views").append(html("button", attributes, spelledOut(view)));
    });
    for (const button of byId("tabs").children) {
      button.addEventListener("click", () => this.change({ tab: button.dataset.tab }));
    }
    this.timeline = new Timeline(this);
    this.map = new MapView(this);
    this.tooltip = new Tooltip(this);
    this.chronicle = new Chronicle(this);
    this.panels = { chronicle: this.chronicle, standings: new Standings(this), dossier: new Dossier(this) };
    listenToPointers(this);
    listenToKeysAndButtons(this);
    addEventListener("hashchange", () => this.#followAddress());
    this.#followAddress();
  }

  #followAddress() {
    const state = readAddress(this);
    this.timeline.pause();
    if (state.event) this.#lookAt(this.game.event(state.event));
    this.change(state);
  }

  #lookAt(event) {
    const places = this.map.placesOf(event);
    if (places.length) this.map.camera.lookAt(this.geography.boxOf(places));
  }

  change(changes) {
    const { game } = this;
    const state = (this.state = { ...this.state, ...changes });
    game.nameLands(state.frame);
    if (state.view === "relation") state.land ||= game.player || (game.ranking(state.frame)[0]?.number ?? 0);
    if (state.tab === "dossier" && !state.land) state.tab = "chronicle";
    for (const button of byId("views").children) button.setAttribute("aria-pressed", button.dataset.view === state.view);
    for (const button of byId("tabs").children) {
      button.setAttribute("aria-pressed", button.dataset.tab === state.tab);
      byId(button.dataset.tab).hidden = button.dataset.tab !== state.tab;
    }
    Object.assign(byId("dossier-tab"), { hidden: !state.land, textContent: game.lands[state.land]?.name });
    for (const part of [this.timeline, this.map, this.tooltip, this.panels[state.tab]]) part.show(state);
    clearTimeout(this.addressTimer);
    if (!this.timeline.playing) this.addressTimer = setTimeout(() => writeAddress(this), ADDRESS_DELAY);
  }

  seek(frame) {
    this.timeline.pause();
    this.change({ frame: clamp(frame, 0, this.game.last), event: 0 });
  }

  /** Choose a land, or none. Relations need one, so without it the map goes back to owners. */
  choose(land) {
    const { view, tab } = this.state;
    this.change({ land, event: 0, tab: land ? "dossier" : tab, view: !land && view === "relation" ? "owner" : view });
  }

  goTo(event) {
    this.timeline.pause();
    this.#lookAt(event);
    this.change({ frame: event.frame, event: event.id, tab: "chronicle" });
  }
}

try {
  window.page = new Page(await unpack(byId("data").textContent));
  document.body.dataset.ready = "";
} catch (error) {
  byId("title").textContent = "This replay is damaged, or the browser is too old for it.";
  throw error;
}
