// The map on its canvas.

const SEA = "#cfe0e8";
const SHALLOWS = "#d4e4eb";
const MOST_LINKS = 600;
const HIGHLIGHT = "#ffdf3d";
const SETTLED = "#1f6b3f";
const DIFFERENT = "#5b21b6";

class MapView {
  /** In a comparison, `side` is the number of the history that it shows. */
  constructor(canvas, side) {
    Object.assign(this, { canvas, side, camera: page.camera });
    this.pen = canvas.getContext("2d", { alpha: false });
    this.#measure();
    new ResizeObserver(() => {
      this.#measure();
      this.draw();
    }).observe(this.canvas);
  }

  get game() {
    return page.games[this.side];
  }

  #measure() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    Object.assign(this.camera, { width, height });
    Object.assign(this.canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  }

  /** The `scene` is the state, with all that drawing it needs. */
  show(state) {
    const { game, camera } = this;
    const [owners, elsewhere] = [game.ownersAt(state.frame), page.ownersElsewhere(this.side, state.frame)];
    const differing = elsewhere && ((province) => owners[province] !== elsewhere[province]);
    const chosen = state.side === this.side ? {} : { event: 0, war: 0 };
    this.scene = { ...state, ...chosen, game, geography: page.geography, camera, owners, differing };
    /** The shares of the chosen war that have changed hands by now. */
    this.scene.settled = game.war(this.scene.war)?.gains.filter(({ event }) => event.frame <= state.frame) ?? [];
    this.scene.view = page.views.get(state.view).paint(this.scene);
    page.amendScene?.(this.scene);
    this.draw();
  }

  /** The province at a point of the screen. An islet is as large as its dot, and a little more. */
  placeAt(spot) {
    const islet = islets(this.scene).find(({ point }) => apart(this.camera.toScreen(point), spot) < ISLET + 3);
    return islet ?? page.geography.placeAt(this.camera.toMap(spot));
  }

  /** The provinces where an event happened: the one it names, or else its lands. */
  placesOf(event) {
    const voters = this.game.votes[event.id]?.flatMap(([, , lands]) => lands);
    if (voters) return this.heldBy([...voters, event.other], event.frame);
    if (event.province) return [page.geography.places[event.province]];
    if (event.type === "land_destroyed") return this.heldBy([event.land], event.frame - 1);
    return this.heldBy([event.land, event.other], event.frame);
  }

  heldBy(lands, frame) {
    return page.geography.ground.filter(({ number }) => lands.includes(this.game.provinces[number].owner.at(frame) || -1));
  }

  /** Where a war was fought, but for its few farthest fields; or if nowhere, its leaders' lands. */
  theatreOf(war) {
    const fields = page.geography.numbered([...war.part("battles"), ...war.part("moves")].map((event) => event.province));
    if (!fields.length) return this.heldBy([war.attacker, war.defender], Math.max(0, war.from - 1));
    const middle = middlemost(fields.map((field) => field.point));
    return fields.sort((a, b) => apart(a.point, middle) - apart(b.point, middle)).slice(0, Math.ceil(fields.length * 0.95));
  }

  /** What to look at for a chosen event or war. A step in a war's story is seen with the war. */
  sceneOf(chosen) {
    const [event, war] = [this.game.event(chosen.event), this.game.war(chosen.war)];
    if (event && (event.province || !war)) return this.placesOf(event);
    const capitals = event ? [event.land, event.other].map((land) => this.game.lands[land]?.capital.at(Math.max(0, event.frame - 1))) : [];
    return war ? [...this.theatreOf(war), ...page.geography.numbered(capitals)] : [];
  }

  draw() {
    const { pen, camera, scene } = this;
    if (!scene) return;
    const { visible } = camera;
    const ratio = this.canvas.width / camera.width;
    scene.places = scene.geography.ground.filter((place) => overlap(place.box, visible));
    scene.edges = scene.geography.edges.filter((edge) => overlap(edge.box, visible));
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    pen.fillStyle = SEA;
    pen.fillRect(0, 0, camera.width, camera.height);
    camera.onTheMap(pen, () => {
      this.#drawWater();
      this.#drawGround();
      this.#drawChoices();
      this.#drawFronts();
    });
    drawIslets(pen, scene);
    scene.marks = [];
    drawCapitals(pen, scene);
    drawMarches(pen, scene);
    drawBattles(pen, scene);
    ringSmallLands(pen, scene);
    drawCessions(pen, scene);
    drawLabels(pen, scene);
    scene.drawOver?.(pen);
  }

  #stroke(paths, colour, pixels, dashes = []) {
    const { pen, camera: { scale } } = this;
    Object.assign(pen, { strokeStyle: colour, lineWidth: pixels / scale, lineJoin: "bevel" });
    pen.setLineDash(dashes.map((length) => length / scale));
    for (const path of paths) pen.stroke(path);
  }

  #edges(test) {
    return this.scene.edges.filter(({ one, other }) => test(one, other)).map((edge) => edge.path);
  }

  /** Thousands of them would bury the map, so they wait until it is zoomed in. */
  #links() {
    const { geography, places } = this.scene;
    return (geography.linkCount * places.length) / geography.ground.length < MOST_LINKS ? [geography.links] : [];
  }

  #drawWater() {
    const { geography, view } = this.scene;
    for (const { number, path } of geography.seas) {
      this.pen.fillStyle = view.sea?.(number) ?? SHALLOWS;
      this.pen.fill(path, "evenodd");
    }
    this.#stroke(geography.seas.map((sea) => sea.path), "#e1edf2", 1);
    this.#stroke([geography.graticule], "#56788c1e", 0.8);
    this.#stroke(this.#links(), "#56788c", 1, [3, 3]);
  }

  #drawGround() {
    const { owners, places, view } = this.scene;
    for (const { number, path } of places) {
      this.pen.fillStyle = view.colour(number);
      this.pen.fill(path, "evenodd");
    }
    this.#drawOccupation();
    this.#veilBystanders();
    const weight = clamp(markSize(this.scene) * 1.5, 0.8, 1.6);
    const isFrontier = (one, other) => other && owners[one] !== owners[other];
    this.#stroke(this.#edges((one, other) => other && !isFrontier(one, other)), view.isPale ? "#2b261f24" : "#ffffff60", weight * 0.6);
    this.#stroke(this.#links(), "#2b261f30", 1, [3, 3]);
    this.#stroke(this.#edges((_, other) => !other), "#5d7684", 0.7);
    this.#stroke(this.#edges(isFrontier), "#4d443a", weight * 0.85);
  }

  /** Stripes in the colour of the land that a province belongs to. */
  #drawOccupation() {
    const { pen, scene: { game, places, frame, camera, view } } = this;
    const gap = 7 / camera.scale;
    for (const { number, path, box } of places) {
      const sovereign = game.lands[game.provinces[number].occupiedFrom.at(frame)];
      if (!sovereign) continue;
      const stripes = new Path2D();
      for (let sum = Math.floor((box.left + box.top) / gap) * gap; sum < box.right + box.bottom; sum += gap) {
        trace(stripes, [[sum - box.top + gap, box.top - gap], [sum - box.bottom - gap, box.bottom + gap]]);
      }
      pen.save();
      pen.clip(path, "evenodd");
      this.#stroke([stripes], view.isPale ? "#2b261f40" : blend(view.ofLand(sovereign.number), "#000000", 0.12), view.isPale ? 1 : 2.2);
      pen.restore();
    }
  }

  /** While a war is chosen, those who take no part in it fade. */
  #veilBystanders() {
    const { game, places, owners, war } = this.scene;
    if (!war) return;
    const members = new Set(game.war(war).members.map((member) => member.land));
    this.pen.fillStyle = "#f4f1e9c4";
    for (const { number, path } of places) if (!members.has(owners[number])) this.pen.fill(path, "evenodd");
  }

  #drawFronts() {
    const { game, owners, frame } = this.scene;
    const isFront = (one, other) => game.relation(owners[one], owners[other], frame) === "war";
    this.#stroke(this.#edges(isFront), BATTLE, clamp(markSize(this.scene) * 2.5, 1.4, 2.8));
  }

  #drawChoices() {
    const { game, owners, land, event, differing } = this.scene;
    const around = (isInside) => this.#edges((one, other) => isInside(one) !== isInside(other));
    if (differing) this.#stroke(around(differing), DIFFERENT, clamp(markSize(this.scene) * 2.4, 1.2, 2.4));
    for (const { places } of this.scene.settled) {
      const outline = around((province) => places.includes(province));
      this.#stroke(outline, "#fff", 4);
      this.#stroke(outline, SETTLED, 2.2);
    }
    if (land) this.#stroke(around((province) => owners[province] === land), INK, 2);
    if (event && !game.votes[event]) {
      const places = new Set(this.placesOf(game.event(event)).map((place) => place.number));
      const outline = around((province) => places.has(province));
      this.#stroke(outline, INK, 4);
      this.#stroke(outline, HIGHLIGHT, 2.2);
    }
  }
}
