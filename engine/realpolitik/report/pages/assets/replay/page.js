// The page: one state, and parts that each show it. They all reach it as the global `page`. A
// comparison has two games, each with its map, and the panels tell of the one that `state.side` names.

const SIDES = ["Base", "Variant"];

class Page {
  state = { side: 0, viewer: 0 };

  constructor(data) {
    window.page = this;
    this.comparison = data.comparison;
    /** The frame in which two histories part. */
    this.parting = data.comparison?.parting;
    this.read(data);
    this.geography = new Geography(data.map, this.game.provinces);
    this.camera = new Camera(this.geography);
    for (const [at, view] of Object.keys(VIEWS).entries()) {
      const attributes = { "data-view": view, title: `Colour by ${view} (${at + 1})` };
      byId("more-views").before(button("", spelledOut(view), () => this.change({ view }), attributes));
    }
    byId("more-views").addEventListener("change", ({ target }) => this.change({ view: target.value || "owner" }));
    byId("viewer").addEventListener("change", ({ target }) => this.change({ viewer: Number(target.value), event: 0, kind: "" }));
    if (!this.comparison) document.querySelector("[data-tab=differences]").remove();
    this.tabs = [...document.querySelectorAll("aside [data-tab]")].map((node) => {
      const { tab } = node.dataset;
      // From a land that was clicked in a war's story, this leads back to the story.
      const war = () => (tab === "war-stories" && this.state.tab !== tab ? this.state.war : 0);
      node.addEventListener("click", () => this.change({ tab, event: 0, war: war() }));
      return tab;
    });
    this.address = new Address();
    this.timeline = new Timeline();
    if (this.comparison) this.#addSecondMap();
    this.maps = [...document.querySelectorAll("#stage canvas")].map((canvas, side) => new MapView(canvas, side));
    this.maps.forEach(listenToPointers);
    this.tooltip = new Tooltip();
    this.keys = listenToKeysAndButtons();
    /** What shows the state, whichever tab is open. */
    this.parts = [this.timeline, ...this.maps, new Legend(), this.tooltip];
  }

  /** Shows what the address names. */
  open() {
    addEventListener("popstate", () => this.#followAddress());
    this.#followAddress();
    document.body.dataset.ready = "";
  }

  get game() {
    return this.games[this.state.side];
  }

  /** The lands as which the history can be seen. */
  get viewers() {
    return this.game.viewers;
  }

  get map() {
    return this.maps[this.state.side];
  }

  /** Takes in the histories. The studio does so again whenever they change. */
  read(data) {
    this.data = data;
    this.games = data.histories.map((history) => new GameHistory({ ...data, ...history }, this.state.viewer));
    /** The last frame that there is, and the last that the timeline has room for. */
    this.last = this.end = Math.max(...this.games.map(({ last }) => last));
    const { game } = this;
    const outcome = this.comparison?.changes ?? game.outcome;
    byId("title").textContent = game.name;
    byId("subtitle").textContent = [`seed ${game.seed}`, counted(this.last, "turn"), outcome].filter(Boolean).join(" · ");
    this.views = viewsOf(this.games);
    const more = [...this.views].filter(([view]) => !Object.hasOwn(VIEWS, view));
    fill(byId("more-views"), option("", "More"), more.map(([view, { label }]) => option(view, label)));
    byId("more-views").hidden = !more.length;
    fill(byId("viewer"), option(0, "See all"), [...this.viewers].sort(byName).map((land) => option(land.number, `As ${land.name}`)));
    byId("viewer").hidden = Boolean(this.comparison);
  }

  /** By tab. They are made anew for each history. */
  makePanels() {
    return { chronicle: new Chronicle(), "war-stories": new Wars(), standings: new Standings(), dossier: new Dossier(), differences: new Differences() };
  }

  /** In the history that this side's is compared with, if there is one. */
  ownersElsewhere(side, frame) {
    return this.games[1 - side]?.ownersAt(frame);
  }

  /** A mod's file and line. */
  source(place) {
    return html("code", {}, place);
  }

  /** A file can only give the command that tells all of a land's reasons. */
  why(land, other, frame) {
    return whyCommand(land, other, frame);
  }

  #addSecondMap() {
    const first = byId("map").parentElement;
    first.after(first.cloneNode(true));
    first.nextElementSibling.firstElementChild.id = "variant-map";
    byId("stage").querySelectorAll(".sheet").forEach((sheet, side) =>
      sheet.append(button("side", SIDES[side], () => this.change({ side }), { title: "Tell of this history in the panels" })));
  }

  /** Takes its state from the parts of an address. The viewer comes first, since it decides what else there is. */
  adopt(given) {
    this.state.viewer = this.viewers.find((land) => land.id === given.get("as"))?.number ?? 0;
    if (this.game.viewer !== this.state.viewer) this.read(this.data);
    this.state = stateNamed(given);
  }

  #followAddress() {
    const given = new URLSearchParams(location.hash.slice(1));
    const place = (given.get("zoom") ?? "").split("_").map(parseFloat);
    this.timeline.pause();
    this.adopt(given);
    this.camera.reset();
    if (place.length === 3 && place.every(Number.isFinite)) this.camera.place = place;
    else this.camera.lookAt(this.map.sceneOf(this.state));
    this.show();
    this.address.tidy();
    this.address.endGesture();
  }

  /** See `Address.write` for what a gesture is. */
  change(changes, gesture) {
    // Events and wars are numbered within their own history.
    const isOtherSide = "side" in changes && changes.side !== this.state.side;
    const wasAtEvent = this.state.event && `${this.camera.place}` === this.eventPlace;
    this.state = { ...this.state, ...(isOtherSide && { event: 0, war: 0, kind: "" }), ...changes };
    // From one of a war's battles the map goes back to the whole war, unless it was moved by hand.
    if (wasAtEvent && !this.state.event && !changes.land) this.camera.lookAt(this.map.sceneOf(this.state));
    this.show();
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

  /** Zoom in or out. What is chosen stays in the middle, if it is in sight. */
  zoom(factor) {
    const { state, map } = this;
    const chosen = state.event || !state.land ? map.sceneOf(state) : map.heldBy([state.land], state.frame);
    const points = chosen.map((place) => place.point).filter((point) => this.camera.sees(point));
    this.move((camera) => {
      camera.zoomBy(factor);
      if (points.length && factor > 1) camera.centre = middlemost(points);
    });
  }

  /** A click on a province, or on none. */
  pick(place, side) {
    const land = this.maps[side].scene.owners[place?.number] ?? 0;
    this.change({ side, land, event: 0, tab: land ? "dossier" : this.state.tab });
  }

  show() {
    if (this.game.viewer !== this.state.viewer) this.read(this.data);
    if (!this.game.event(this.state.event)) this.state.event = 0;
    const { game, state } = this;
    for (const history of this.games) history.nameLands(state.frame);
    if (state.tab === "dossier" && !state.land) state.tab = usualTab(state);
    keepingFocus(() => {
      if (this.panelsOf !== game) {
        this.panelsOf = game;
        this.causes = new Causes();
        this.panels = this.makePanels();
      }
      const press = (selector, test) => document.querySelectorAll(selector).forEach((node, at) => node.setAttribute("aria-pressed", test(node.dataset, at)));
      press("[data-view]", ({ view }) => view === state.view);
      press("[data-tab]", ({ tab }) => tab === state.tab);
      press(".side", (_, at) => at === state.side);
      byId("more-views").value = Object.hasOwn(VIEWS, state.view) ? "" : state.view;
      byId("viewer").value = state.viewer;
      for (const tab of this.tabs) byId(tab).hidden = tab !== state.tab;
      Object.assign(byId("dossier-tab"), { hidden: !state.land, textContent: game.lands[state.land]?.name });
      for (const part of [...this.parts, this.causes, this.panels[state.tab]]) part.show(state);
    });
  }

  seek(frame, gesture) {
    this.timeline.pause();
    this.change({ frame: clamp(frame, 0, this.last), event: 0 }, gesture);
  }

  /** The next frame while it plays. */
  advance(frame) {
    this.change({ frame, event: 0 }, "playing");
  }

  /** Choose a land, or none, and bring it into sight. */
  choose(land, changes = { tab: land ? "dossier" : this.state.tab }) {
    const places = this.map.heldBy([land], this.state.frame);
    if (!places.some(({ point }) => this.camera.sees(point))) this.camera.lookAt(places);
    this.change({ land, event: 0, ...changes });
  }

  chooseWar(war, frame = this.state.frame) {
    this.timeline.pause();
    const ceded = frame === war.to ? this.geography.numbered(war.gains.flatMap((gain) => gain.places)) : [];
    this.camera.lookAt([...this.map.theatreOf(war), ...ceded]);
    this.change({ war: war.id, event: 0, tab: "war-stories", frame: war.spans(frame) ? frame : war.from });
  }

  /** `provinces` are numbers, for an event that stands for several. */
  goTo(event, side = this.state.side, provinces = null) {
    this.timeline.pause();
    const war = side === this.state.side ? this.state.war : 0;
    this.camera.lookAt(provinces ? this.geography.numbered(provinces) : this.maps[side].sceneOf({ event: event.id, war }));
    this.eventPlace = `${this.camera.place}`;
    this.change({ side, frame: event.frame, event: event.id });
  }
}
