// The replay's page, made live: its history comes from the server, and grows as it is played.

const TOOLS = ["modding", "asking", "playing"];
const LOOKING_DELAY = 50;
const MOST_EXPLAINED = 6;

class Studio extends Page {
  reasons = new Reasons();
  notices = new Notices();
  watchTools = new WatchTools();
  tools = { modding: new Modding(), asking: new Asking(), playing: new Playing() };
  /** The tab that Watch returns to. */
  watched = "chronicle";

  constructor(data, revision) {
    super(data);
    this.link = new Link(revision);
    this.parts.push(this.watchTools, this.notices, { show: (state) => this.#showMode(state) });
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
      n: once(() => this.player || this.watchTools.nextSeed()),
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
      if (event.key !== "Escape" || document.querySelector("dialog[open]")) return;
      if (event.target.matches(".tools :is(input, select)")) event.target.blur();
      if (playing.form.name) playing.form.close();
    });
  }

  /** A bare address opens the game as it stands. */
  open() {
    const isBare = !location.hash;
    const now = { turn: this.game.start + this.last, ...(this.player && { as: this.player.id, tab: "playing" }) };
    if (isBare) history.replaceState(null, "", `#${new URLSearchParams(now)}`);
    super.open();
    if (isBare && this.player) this.#lookAtPlayer();
    // The server may have yet to record the view of the land that the address names.
    this.change({ viewer: this.state.viewer });
    this.link.follow();
  }

  /** At the provinces that hang together with its capital. */
  #lookAtPlayer() {
    const { geography, player, last } = this;
    const capital = geography.places[player.capital.at(last)];
    this.camera.lookAt(geography.connected(this.map.heldBy([player.number], last)).find((places) => places.includes(capital)) ?? []);
  }

  read(data) {
    super.read(data);
    const { game } = this;
    const { last, horizon, isOver, parting, desk } = (this.studio = data.studio);
    /** The land that has been taken, and the frame of the turn for which it is giving orders. */
    this.player = game.landById(desk?.land);
    game.coming = this.last > last ? this.last : null;
    this.end = isOver ? this.last : Math.max(game.coming ? horizon + 1 : horizon, this.last);
    this.parting = parting?.frame;
    document.title = `${game.name} · Realpolitik studio`;
    byId("subtitle").textContent = game.outcome;
  }

  /** The last turn played. */
  get lastTurn() {
    return this.game.start + this.studio.last;
  }

  /** The last turn whose end is shown. */
  get turn() {
    return Math.min(this.lastTurn, this.game.start + this.state.frame);
  }

  /** A new history. The view stays where it was, but a player at the present stays at the present. */
  update(data) {
    const [{ game, studio: old, state }, { desk, replays, cuts, map }] = [this, data.studio];
    if (map !== old.map) return location.reload();
    const [address, chosenText, wasAtPresent] = [this.address.parts, game.event(state.event)?.text, state.frame === game.coming];
    if (replays !== old.replays && !old.isBehind) this.before = game;
    if (replays === old.replays && cuts === old.cuts) {
      data.histories[0].motives = game.motives;
    } else {
      this.reasons.known.clear();
      say(this.watchTools.said, "");
    }
    this.read(data);
    this.adopt(address);
    const isNewPlayer = desk?.land !== old.desk?.land;
    if (this.game.event(this.state.event)?.text !== chosenText) this.state.event = 0;
    if (isNewPlayer) Object.assign(this.state, { viewer: this.player?.number ?? 0, land: 0, event: 0 });
    if (desk && (wasAtPresent || isNewPlayer)) this.state.frame = this.last;
    if (desk && isNewPlayer) this.#lookAtPlayer();
    this.show();
    this.address.tidy();
  }

  showStatus() {
    this.notices.show();
    if (this.state.tab === "asking") this.tools.asking.show();
  }

  /** It also tells the server which turn is shown, since a game that is played again is played that far first. */
  #showMode({ tab }) {
    const isWatching = !TOOLS.includes(tab);
    if (isWatching) this.watched = tab;
    byId("watching").setAttribute("aria-pressed", isWatching);
    byId("tabs").hidden = byId("watch-tools").hidden = !isWatching;
    if (this.turn === this.lookedAt) return;
    this.lookedAt = this.turn;
    clearTimeout(this.looking);
    this.looking = setTimeout(() => this.link.send("look", { turn: this.lookedAt }).catch(() => {}), LOOKING_DELAY);
  }

  // Playing turns

  /** A turn that has not been played is played. A player ends their turns one by one. */
  async seek(frame, gesture) {
    if (frame <= this.last || this.player || this.studio.isOver) return super.seek(frame, gesture);
    const goal = Math.min(frame, this.end);
    await this.timeline.runErrand(async (isWanted) => {
      if (!(await this.#playToward(goal)) || !isWanted()) return false;
      super.advance(Math.min(this.last, goal));
      return this.last < goal && !this.studio.isOver;
    });
  }

  /** Whether the server did. While it is at that, a second request waits for the first. */
  #playToward(frame) {
    this.underWay ??= this.link.attempt(this.watchTools.said, "play", { turn: this.game.start + frame }).finally(() => (this.underWay = null));
    return this.underWay;
  }

  async advance(frame) {
    if (frame <= this.last) return super.advance(frame);
    if (this.underWay || this.link.isBusy) return;
    const isPlayed = await (this.player ? this.tools.playing.endTurn() : this.#playToward(frame));
    if (isPlayed && this.timeline.playing) super.advance(Math.min(frame, this.last));
    if (!isPlayed || this.tools.playing.isNeeded || this.studio.isOver) this.timeline.stop();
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
    this.link.act(this.watchTools.said, "see", { land: land.id }).then((isSeen) => super.change(isSeen ? changes : {}));
  }

  pick(place, side) {
    if (this.state.tab !== "playing") return super.pick(place, side);
    if (!this.player) return this.change({ land: this.map.scene.owners[place?.number] ?? 0 });
    if (this.state.frame !== this.last) this.seek(this.last);
    if (place) this.tools.playing.form.pick(this.game.provinces[place.number]);
  }

  amendScene(scene) {
    if (this.state.tab === "playing" && this.player) this.tools.playing.amend(scene);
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
    return !this.last && [
      this.studio.description && paragraph(this.studio.description),
      remark("Press the play button to watch it, or click anywhere on the timeline. Click an event or a land to see why it acted as it did."),
      remark("Mod changes the AI, and plays the game again. Ask gives the odds from any turn. Play lets you take a land."),
    ];
  }

  source(place) {
    return sourceButton(place);
  }

  why(land, other, frame) {
    return this.reasons.why(land, other, frame);
  }

  /** Of the first event of a chain, and the last few. Gives whether any were found that the history did not have yet. */
  async loadMotives(chain) {
    const { motives } = this.game;
    const events = [...new Set([chain[0], ...chain.slice(-MOST_EXPLAINED)])].map(({ id }) => id).filter((id) => !(id in motives));
    const found = events.length ? await this.link.send("motives", { events }).catch(() => ({})) : {};
    Object.assign(motives, found);
    return Object.values(found).some(Boolean);
  }

  eventTools(event) {
    return event.frame > this.studio.earliest && button("link", "How likely was this?", () => this.tools.asking.about(event), { id: "how-likely" });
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
  new Studio({ ...data, map }, revision).open();
} catch (error) {
  byId("title").textContent = "The studio does not answer, or the browser is too old for it.";
  throw error;
}
