// The page: one state, and parts that each show it. A comparison has two games, each with its map,
// and the panels tell of the one that `state.side` names.

const SIDES = ["Base", "Variant"];

class Page {
  constructor(data) {
    this.games = data.histories.map((it) => new GameHistory({ ...data, ...it }));
    this.comparison = data.comparison;
    this.last = Math.max(...this.games.map((it) => it.last));
    this.state = { side: 0 };
    const { game } = this;
    this.geography = new Geography(data.map, game.provinces);
    this.camera = new Camera(this.geography);
    const outcome = this.comparison?.changes ?? (game.winner && `${game.lands[game.winner].name} wins`);
    byId("title").textContent = game.name;
    byId("subtitle").textContent = [`seed ${game.seed}`, counted(this.last, "turn"), outcome].filter(Boolean).join(" · ");
    this.#offerViews();
    if (!this.comparison) document.querySelector("[data-tab=differences]").remove();
    this.tabs = [...byId("tabs").children].map((button) => {
      const { tab } = button.dataset;
      // From a land that was clicked in a war's story, this leads back to the story.
      const war = () => (tab === "war-stories" && this.state.tab !== tab ? this.state.war : 0);
      button.addEventListener("click", () => this.change({ tab, event: 0, war: war() }));
      return tab;
    });
    this.address = new Address(this);
    this.timeline = new Timeline(this);
    if (this.comparison) this.#addSecondMap();
    this.maps = [...document.querySelectorAll("#stage canvas")].map((canvas, side) => new MapView(this, canvas, side));
    for (const map of this.maps) listenToPointers(this, map);
    this.legend = new Legend(this);
    this.tooltip = new Tooltip(this);
    listenToKeysAndButtons(this);
    addEventListener("popstate", () => this.#followAddress());
    this.#followAddress();
  }

  get game() {
    return this.games[this.state.side];
  }

  get map() {
    return this.maps[this.state.side];
  }

  #offerViews() {
    this.views = viewsOf(this.games);
    [...this.views].forEach(([view, { label }], at) => {
      const attributes = { "data-view": view, title: `Colour by ${view} (${at + 1})`, click: () => this.change({ view }) };
      if (Object.hasOwn(VIEWS, view)) byId("more-views").before(html("button", attributes, label));
      else byId("more-views").append(html("option", { value: view }, label));
    });
    byId("more-views").hidden = byId("more-views").options.length === 1;
    byId("more-views").addEventListener("change", ({ target }) => this.change({ view: target.value || "owner" }));
  }

  #addSecondMap() {
    const first = byId("map").parentElement;
    first.after(first.cloneNode(true));
    first.nextElementSibling.firstElementChild.id = "variant-map";
    byId("stage").querySelectorAll(".sheet").forEach((sheet, side) => {
      const attributes = { class: "side", title: "Tell of this history in the panels", click: () => this.change({ side }) };
      sheet.append(html("button", attributes, SIDES[side]));
    });
  }

  #followAddress() {
    const { state, place } = this.address.read();
    this.timeline.pause();
    this.state = state;
    const [event, war] = [this.game.event(state.event), this.game.war(state.war)];
    this.camera.reset();
    if (place) this.camera.place = place;
    else if (event || war) this.#lookAt(event ? this.map.placesOf(event) : this.map.theatreOf(war));
    this.#show();
    this.address.tidy();
  }

  #lookAt(places) {
    if (places.length) this.camera.lookAt(this.geography.boxOf(places));
  }

  /** See `Address.write` for what a gesture is. */
  change(changes, gesture) {
    // Events and wars are numbered within their own history.
    const isOtherSide = "side" in changes && changes.side !== this.state.side;
    this.state = { ...this.state, ...(isOtherSide && { event: 0, war: 0, kind: "" }), ...changes };
    this.#show();
    this.address.write(gesture);
  }

  /** Change the camera, and draw once however many changes come before the next paint. */
  move(change, gesture = "camera") {
    change(this.camera);
    this.address.write(gesture);
    this.drawing ??= requestAnimationFrame(() => {
      this.drawing = null;
      for (const map of this.maps) map.draw();
    });
  }

  #show() {
    const { game, state } = this;
    for (const each of this.games) each.nameLands(state.frame);
    if (state.tab === "dossier" && !state.land) state.tab = usualTab(state, this);
    keepingFocus(() => {
      if (this.panelsOf !== game) {
        this.panelsOf = game;
        this.causes = new Causes(this);
        this.panels = { chronicle: new Chronicle(this), "war-stories": new Wars(this), standings: new Standings(this), dossier: new Dossier(this), differences: new Differences(this) };
      }
      const press = (selector, test) => document.querySelectorAll(selector).forEach((it, at) => it.setAttribute("aria-pressed", test(it.dataset, at)));
      press("[data-view]", ({ view }) => view === state.view);
      press("[data-tab]", ({ tab }) => tab === state.tab);
      press(".side", (_, at) => at === state.side);
      byId("more-views").value = Object.hasOwn(VIEWS, state.view) ? "" : state.view;
      for (const tab of this.tabs) byId(tab).hidden = tab !== state.tab;
      Object.assign(byId("dossier-tab"), { hidden: !state.land, textContent: game.lands[state.land]?.name });
      for (const part of [this.timeline, ...this.maps, this.legend, this.tooltip, this.causes, this.panels[state.tab]]) part.show(state);
    });
  }

  seek(frame, gesture) {
    this.timeline.pause();
    this.change({ frame: clamp(frame, 0, this.last), event: 0 }, gesture);
  }

  /** Choose a land, or none, and bring it into sight. */
  choose(land, changes = { tab: land ? "dossier" : this.state.tab }) {
    const places = this.map.heldBy([land], this.state.frame);
    if (!places.some(({ point }) => this.camera.sees(point))) this.#lookAt(places);
    this.change({ land, event: 0, ...changes });
  }

  chooseWar(war) {
    this.timeline.pause();
    this.#lookAt(this.map.theatreOf(war));
    const { frame } = this.state;
    this.change({ war: war.id, event: 0, tab: "war-stories", frame: war.from <= frame && frame <= war.to ? frame : war.from });
  }

  goTo(event, side = this.state.side) {
    this.timeline.pause();
    // Within a war's story the map stays on the war, unless the event has a place of its own.
    if (event.province || !this.state.war) this.#lookAt(this.maps[side].placesOf(event));
    this.change({ side, frame: event.frame, event: event.id });
  }
}

try {
  window.page = new Page(await unpack(byId("data").textContent));
  document.body.dataset.ready = "";
} catch (error) {
  byId("title").textContent = "This replay is damaged, or the browser is too old for it.";
  throw error;
}
