// The replay's page, made live: its history comes from the server, and grows as it is played.

const TOOLS = ["modding", "asking", "playing"];
const LOOKING_DELAY = 50;

class Studio extends Page {
  status = {};
  /** The tab that Watch returns to. */
  watched = "chronicle";

  constructor(data, revision) {
    super(data);
    this.link = new Link(this, revision);
    this.reasons = new Reasons(this);
    this.notices = new Notices(this);
    this.watchTools = new WatchTools(this);
    this.tools = { modding: new Modding(this), asking: new Asking(this), playing: new Playing(this) };
    this.parts.push(this.watchTools, { show: (state) => this.#showMode(state) });
    this.#listen();
  }

  #listen() {
    const { playing } = this.tools;
    const open = (tab, first) => () => {
      this.change({ tab: tab ?? this.watched, event: 0 });
      this.isTabbing = Boolean(first);
      byId(first)?.focus();
    };
    byId("watching").addEventListener("click", open());
    const once = (act) => (event) => event.repeat || act();
    Object.assign(this.keys, {
      W: open(),
      M: open("modding", "search"),
      A: open("asking", "when"),
      P: open("playing", "take"),
      o: open("playing", "order"),
      n: once(() => this.studio.desk || this.watchTools.nextSeed()),
      e: once(() => playing.endTurn()),
      u: once(() => playing.undo()),
    });
    // The second click of a double click would land on whatever has taken the button's place.
    const swallow = (event) => {
      if (event.detail < 2 || !event.target.closest(".tools button")) return;
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("click", swallow, true);
    addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.repeat) event.preventDefault();
      if (event.key !== "Escape" || byId("source").open) return;
      if (event.target.matches(".tools :is(input, select)")) event.target.blur();
      if (playing.form.name) playing.form.close();
    });
  }

  /** A bare address opens the game as it stands. */
  open() {
    const { desk } = this.studio;
    const isBare = !location.hash;
    if (isBare) history.replaceState(null, "", `#${new URLSearchParams({ turn: this.game.start + this.last, ...(desk && { as: desk.land, tab: "playing" }) })}`);
    super.open();
    if (isBare && desk) this.#lookAtPlayer();
    this.change({ viewer: this.state.viewer });
    this.link.follow();
  }

  /** At the provinces that hang together with its capital. */
  #lookAtPlayer() {
    const { geography, game, last } = this;
    const land = game.landById(this.studio.desk.land);
    const held = this.map.heldBy([land.number], last);
    const home = groupsOf(held, ({ beside }) => beside.map((number) => geography.places[number])).find((places) => places.some(({ number }) => number === land.capital.at(last)));
    if (home) this.camera.lookAt(geography.boxOf(home));
  }

  read(data) {
    super.read(data);
    const { game } = this;
    const { last, horizon, isOver, parting } = (this.studio = data.studio);
    /** The frame of the turn for which a player is giving orders. */
    game.coming = this.last > last ? this.last : null;
    this.end = isOver ? this.last : Math.max(horizon, this.last);
    this.parting = parting?.frame;
    document.title = `${game.name} · Realpolitik studio`;
    byId("subtitle").textContent = game.outcome;
  }

  /** The last turn played, and the last whose end is shown. */
  get lastTurn() {
    return this.game.start + this.studio.last;
  }

  get turn() {
    return Math.min(this.lastTurn, this.game.start + this.state.frame);
  }

  /** A new history. The view stays where it was, but a player at the present stays at the present. */
  update(data) {
    const { game, studio: old, state } = this;
    const { desk, replays, map, isBehind } = data.studio;
    if (map !== old.map) return location.reload();
    const [hash, told, wasAtPresent] = [this.address.hash(), game.event(state.event)?.text, state.frame === game.coming];
    const hasGrown = replays === old.replays && data.studio.cuts === old.cuts;
    if (replays !== old.replays && !old.isBehind) this.before = game;
    if (!hasGrown) this.reasons.forget();
    if (!hasGrown) say(this.watchTools.said, "");
    data.histories[0].motives = hasGrown ? game.motives : {};
    this.read(data);
    this.adopt(hash);
    const changes = this.game.event(this.state.event)?.text === told ? {} : { event: 0 };
    if (desk?.land !== old.desk?.land) Object.assign(changes, { viewer: this.game.landById(desk?.land)?.number ?? 0, land: 0, event: 0 });
    if (desk && (wasAtPresent || desk.land !== old.desk?.land)) changes.frame = this.last;
    Object.assign(this.state, changes);
    if (desk && desk.land !== old.desk?.land) this.#lookAtPlayer();
    this.show();
    this.address.tidy();
    document.body.toggleAttribute("data-behind", isBehind);
  }

  showStatus(status) {
    this.status = status;
    this.notices.showFault(status.fault);
    this.notices.showReplay(status);
    if (this.state.tab === "asking") this.tools.asking.show();
  }

  showGone(isGone) {
    this.notices.showGone(isGone);
  }

  #showMode({ tab }) {
    const isWatching = !TOOLS.includes(tab);
    if (isWatching) this.watched = tab;
    byId("watching").setAttribute("aria-pressed", isWatching);
    byId("tabs").hidden = byId("watch-tools").hidden = !isWatching;
    this.notices.showReplay(this.status);
    if (this.turn === this.lookedAt) return;
    this.lookedAt = this.turn;
    clearTimeout(this.looking);
    this.looking = setTimeout(() => this.link.send("look", { turn: this.lookedAt }).catch(() => {}), LOOKING_DELAY);
  }

  /** One command at a time. Gives its value, or true; or nothing, with the failure in `output`. */
  async act(output, command, given) {
    if (document.body.classList.contains("busy")) return;
    document.body.classList.add("busy");
    say(output, "");
    try {
      return (await this.link.send(command, given)) ?? true;
    } catch (error) {
      // A mod's failure has its own notice.
      if (error.message !== this.status.fault?.text) say(output, asSentence(error.message), true);
    } finally {
      document.body.classList.remove("busy");
    }
  }

  // Playing turns

  /** A turn that has not been played is played. A player ends their turns one by one. */
  async seek(frame, gesture) {
    if (frame <= this.last || this.studio.desk || this.studio.isOver) return super.seek(frame, gesture);
    const [errand, turn] = [this.timeline.beginErrand(), this.game.start + Math.min(frame, this.end)];
    while (this.timeline.errand === errand && (await this.#playToward(turn)) && this.timeline.errand === errand) {
      this.change({ frame: Math.min(this.last, frame), event: 0 }, "playing");
      if (this.lastTurn >= turn || this.studio.isOver) break;
    }
    this.endErrand(errand);
  }

  endErrand(errand) {
    if (this.timeline.errand !== errand) return;
    this.timeline.pause();
    this.show();
    this.address.endGesture();
  }

  /** Whether the server did. While it is at that, a second request waits for the first. */
  #playToward(turn) {
    const failed = (error) => error.message !== this.status.fault?.text && say(this.watchTools.said, error.message, true);
    const play = () => this.link.send("play", { turn }).then(() => true, (error) => Boolean(failed(error)));
    return (this.underWay ??= play().finally(() => (this.underWay = null)));
  }

  async advance(frame) {
    if (frame <= this.last) return super.advance(frame);
    if (this.underWay || document.body.classList.contains("busy")) return;
    const isPlayed = await (this.studio.desk ? this.tools.playing.endTurn() : this.#playToward(this.game.start + frame));
    const isNeeded = this.studio.desk?.agenda.some((item) => item.isOurs && item.isPressing);
    if (isPlayed && this.timeline.playing) super.advance(Math.min(frame, this.last));
    if (!isPlayed || isNeeded || this.studio.isOver) this.timeline.pause();
  }

  // Where the studio differs from a file

  makePanels() {
    return { ...super.makePanels(), ...this.tools };
  }

  /** The server records any land's own view when it is asked to. */
  get viewers() {
    return this.game.lands.filter(Boolean);
  }

  change(changes, gesture) {
    const land = this.game.lands[changes.viewer];
    if (!land || this.game.viewers.includes(land)) return super.change(changes, gesture);
    this.act(this.watchTools.said, "see", { land: land.id }).then((isSeen) => super.change(isSeen ? changes : {}));
  }

  pick(place, side) {
    const { tab, frame } = this.state;
    if (tab !== "playing") return super.pick(place, side);
    if (!this.studio.desk) return this.change({ land: this.map.scene.owners[place?.number] ?? 0 });
    if (frame !== this.last) this.seek(this.last);
    if (place) this.tools.playing.form.pick(this.game.provinces[place.number]);
  }

  drawOver(pen, scene) {
    if (this.state.tab === "playing" && this.studio.desk) this.tools.playing.draw(pen, scene);
  }

  ownersElsewhere(_, frame) {
    const { before, game } = this;
    if (!this.studio.parting || !before || frame > before.last || before.provinces.length !== game.provinces.length) return undefined;
    const numbers = before.lands.map(({ id }) => game.landById(id)?.number ?? -1);
    const owners = before.ownersAt(frame).map((land) => numbers[land] ?? 0);
    return game.ownersAt(frame).some((land, province) => land !== owners[province]) ? owners : undefined;
  }

  /** In place of a chronicle that has yet to begin. */
  welcome() {
    const lines = [
      this.studio.description,
      "Press the play button to watch it, or click anywhere on the timeline. Click an event or a land to see why it acted as it did.",
      "Mod changes the AI, and plays the game again. Ask gives the odds from any turn. Play lets you take a land.",
    ];
    return this.last ? null : lines.filter(Boolean).map((words, at) => html("p", { class: at ? "faint" : "" }, words));
  }

  /** A player needs to see the troops, and their own marches. */
  amendScene(scene) {
    if (this.state.tab !== "playing" || !this.studio.desk) return;
    scene.marcher = this.game.landById(this.studio.desk.land).number;
    scene.view.figure ??= (province) => this.game.provinces[province].army.at(scene.frame);
  }

  source(place) {
    return place && this.reasons.source(place);
  }

  why(land, other, frame) {
    return this.reasons.why(land, other, frame);
  }

  loadMotives(chain) {
    return this.reasons.loadMotives(chain);
  }

  eventTools(event) {
    return event.frame > this.studio.earliest && html("button", { class: "link", id: "how-likely", click: () => this.tools.asking.about(event) }, "How likely was this?");
  }
}

function addStudioParts() {
  const parts = byId("studio").content;
  const take = (...ids) => ids.map((id) => parts.getElementById(id));
  byId("tabs").before(...take("modes", "watch-tools"));
  byId("causes").before(...take(...TOOLS));
  byId("stage").append(...take("notices", "source"));
  byId("keys").querySelector("dl").append(...parts.getElementById("studio-keys").children);
}

try {
  const [{ revision, data }, map] = await Promise.all([request("/history"), request("/map")]);
  addStudioParts();
  window.page = new Studio({ ...data, map }, revision);
  page.open();
} catch (error) {
  byId("title").textContent = "The studio does not answer, or the browser is too old for it.";
  throw error;
}
