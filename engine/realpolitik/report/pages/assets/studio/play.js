// Play: taking a land, what waits for its answer, its orders, and handing it back.

const KINDS_OF_ORDER = ["armies", "economy", "diplomacy"];
const MOST_NEWS_ITEMS = 8;

const buttons = (nodes) => nodes.length > 0 && div("buttons", nodes);

/** `tick` gets whether it is now ticked. */
const checkbox = (words, attributes, tick) =>
  html("label", {}, html("input", { type: "checkbox", ...attributes, change: ({ target }) => tick(target.checked) }), words);

/** A mod's event may have no importance, and then counts as a great one. Of a vote, only the outcome does. */
function isNewsTo(land, event) {
  if (event.kind === "vote") return event.land === land && event.type === "decision_made";
  return (event.importance ?? 1) <= (involves(event, land) ? 5 : 2);
}

class Playing {
  form = new OrderForm();
  /** The provinces of the offer that is being pointed at. */
  pointedAt = [];
  /** What to leave to the AI of the land that is about to be taken. */
  #delegated = [];

  #act(command, given) {
    this.pointedAt = [];
    return page.link.act(byId("play-said"), command, given);
  }

  /** Ending a turn and undoing are for the coming turn, so from an earlier one they only lead there. */
  #atPresent(command) {
    if (!page.studio.desk) return;
    if (page.state.frame === page.last) return this.#act(command);
    page.seek(page.last);
  }

  endTurn() {
    return this.#atPresent("end_turn");
  }

  /** Whether something new waits for the player's answer, or the last turn has brought them a war. */
  get isNeeded() {
    const { game, player, studio: { desk, last } } = page;
    const isNewWar = (war) => war.sideOf(player.number, last) && !war.sideOf(player.number, last - 1);
    return desk && (desk.agenda.some((item) => item.isOurs && item.isPressing) || game.wars.some(isNewWar));
  }

  undo() {
    return page.studio.canUndo && this.#atPresent("undo");
  }

  show({ land }) {
    const { desk } = page.studio;
    fill(byId("desk-top"), desk && this.#top(desk));
    fill(byId("desk"), desk ? this.#matters(desk) : this.#invitation(land));
    if (page.game !== this.game) this.form.show();
    this.game = page.game;
  }

  #delegation(delegated, change) {
    return section("Leave to its AI", html("div", {}, KINDS_OF_ORDER.map((kind) => {
      const [checked, others] = [delegated.includes(kind), delegated.filter((other) => other !== kind)];
      // With all three left to it, there would be nothing to play.
      const attributes = { id: `delegate-${kind}`, checked, disabled: others.length === 2 };
      return checkbox(spelledOut(kind), attributes, (isTicked) => change(isTicked ? [...others, kind] : others));
    })));
  }

  #invitation(chosen) {
    const { game, turn, lastTurn, studio: { steps } } = page;
    const living = game.ranking(turn - game.start);
    const land = living.find(({ number }) => number === chosen) ?? living.find(({ number }) => number === game.player) ?? living[0];
    const choices = living.sort(byName).map(({ number, name }) => option(number, name));
    const delegate = (kinds) => {
      this.#delegated = kinds;
      page.show();
    };
    const take = () => this.#act("take", { land: land.id, turn, delegate: this.#delegated });
    return land && [
      section("Take a land",
        paragraph("Choose it here or on the map. You will see only what it knows, and can hand it back at any time."),
        div("line", select({ id: "taken", "aria-label": "The land to play" }, choices, land.number, (number) => page.choose(Number(number), {})))),
      this.#delegation(this.#delegated, delegate),
      button("chief", `Play ${land.name} from turn ${turn + 1}`, take, { id: "take" }),
      turn < lastTurn && remark(`What happened after turn ${turn} is dropped.`),
      steps > 0 && this.#afresh(),
    ];
  }

  #afresh() {
    const { autosave } = page.studio;
    return section("This game",
      autosave && remark(`It is saved as you go, in ${autosave}.`),
      paragraph(button("link", "Start again, without the orders given here", () => this.#act("start_again"))));
  }

  #top({ income }) {
    const { game, player, last, lastTurn, studio: { canUndo, isOver } } = page;
    const [gold, army, provinces, alive] = ["gold", "army", "provinces", "alive"].map((figure) => player[figure].at(last));
    const standing = `${grouped(gold)} gold (${signed(income)} a turn) · ${grouped(army)} troops · ${counted(provinces, "province")}`;
    return [
      div("heading",
        html("h2", {}, swatch(player.colour), player.name),
        button("plain", "Undo", () => this.undo(), { id: "undo", disabled: !canUndo }),
        button("chief", `${page.state.frame < last ? "To" : "End"} turn ${lastTurn + 1}`, () => this.endTurn(), { id: "end-turn", disabled: isOver })),
      remark(alive ? standing : "It has fallen.", game.outcome && bold(` ${game.outcome}.`)),
    ];
  }

  #matters({ agenda, delegated, enemyLeaders }) {
    const { game, player, lastTurn, studio } = page;
    const matters = (test, most = MOST_NEWS_ITEMS) => folded(agenda.filter(test), most, (item) => this.#matter(item));
    const newsIn = (frame) => game.eventsIn(frame).filter((event) => isNewsTo(player.number, event));
    const news = newsIn(studio.last).sort((a, b) => (a.importance ?? 3) - (b.importance ?? 3));
    const wars = game.wars.filter((war) => war.id in enemyLeaders).map((war) => this.#war(war, game.landById(enemyLeaders[war.id])));
    const parts = present([
      section("Waiting for your answer", matters((item) => item.isOurs && item.isPressing)),
      section("Under way", matters((item) => !item.isOurs)),
      section("Your wars", wars),
      section("Your orders in this turn", studio.given.map((order) => this.#worded(order))),
      section("So far in this turn", game.coming && folded(newsIn(game.coming), MOST_NEWS_ITEMS, eventButton)),
      section(studio.last ? `News of turn ${lastTurn}` : "News", folded(news, MOST_NEWS_ITEMS, eventButton)),
      section("Earlier offers that still stand", matters((item) => item.isOurs && !item.isPressing, 2)),
    ]);
    return [
      studio.warnings.slice(-2).map(asSentence).map(warning),
      parts.length ? parts : remark("Nothing calls for your attention. The play button below the map ends turns until something does."),
      this.#delegation(delegated, (delegate) => this.#act("take", { land: player.id, turn: lastTurn, delegate })),
      this.#afresh(),
      div("line",
        button("plain", "Hand it back", () => this.#act("hand_back"), { id: "hand-back" }),
        checkbox("See all", { id: "see-all", checked: !game.viewer }, (seesAll) => page.change({ viewer: seesAll ? 0 : player.number }))),
    ];
  }

  /** Peace is made with the `leader` of the other side. */
  #war(war, leader) {
    const { game, player, last } = page;
    const side = war.sideOf(player.number, last);
    const enemies = war.members.filter(({ fights }) => ![0, side].includes(fights.at(last))).map(({ land }) => game.lands[land].name);
    return div("matter war", `Against ${listed(enemies)}. War score `, goodOrBad(war.scoreAt(last, side)), ".", buttons([
      button("plain", `Offer peace to ${leader.name}`, () => this.form.open("offer", { other: leader.id, kind: "peace", share: 100 })),
      button("plain", "Its story", () => page.chooseWar(war)),
    ]));
  }

  #matter({ text, event, isOurs, answers, labels, provinces }) {
    const label = ({ order, other, option: chosen }) => {
      if (order === "decide") return labels[chosen];
      return spelledOut(order) + (order === "back" ? ` ${page.game.landById(other).name}` : "");
    };
    const answerButton = ({ order, ...given }, at) =>
      button("plain", label(answers[at]), () => this.#act("order", { order, arguments: given }), { "data-key": `answer-${event}-${at}` });
    const pointAt = (ids) => () => {
      this.pointedAt = ids;
      page.map.draw();
    };
    const pointing = { pointerenter: pointAt(provinces), focusin: pointAt(provinces), pointerleave: pointAt([]), focusout: pointAt([]) };
    return html("div", { class: `matter ${isOurs ? "ours" : ""}`, ...pointing }, text, buttons(answers.map(answerButton)));
  }

  #worded({ order, turn, land, ...given }) {
    const { game } = page;
    const { arguments: required = {}, terms = {}, choices = {} } = page.studio.desk.forms.find(({ name }) => name === order) ?? {};
    const wordings = {
      land: (id) => game.landById(id)?.name,
      province: (id) => game.provinceById(id)?.name,
      provinces: (ids) => listed(ids.map((id) => game.provinceById(id)?.name ?? id)),
      integer: grouped,
      goods: (goods) => Object.entries(goods).map(([resource, amount]) => `${amount} ${resource}`).join(", "),
    };
    const worded = ([name, value]) => {
      const words = wordings[required[name] ?? terms[name]]?.(value) ?? (name in choices ? value.replaceAll("_", " ") : value);
      return ["province", "other", "kind"].includes(name) || required[name] === "string" ? words : `${name} ${words}`;
    };
    return paragraph(bold(spelledOut(order)), " ", Object.entries(given).map(worded).join(", "));
  }

  /** A player needs to see the troops, their own marches, and the provinces of the open form. */
  amend(scene) {
    scene.marcher = page.player.number;
    scene.view.figure ??= (province) => scene.game.provinces[province].army.at(scene.frame);
    scene.drawOver = (pen) => this.#drawChosen(pen, scene);
  }

  /** With an arrow, if the form names two. */
  #drawChosen(pen, { game, geography, camera }) {
    const { single, several } = this.form.marked;
    const placeOf = (id) => geography.places[game.provinceById(id).number];
    camera.onTheMap(pen, () => {
      Object.assign(pen, { fillStyle: `${HIGHLIGHT}70`, strokeStyle: INK, lineWidth: 1.5 / camera.scale });
      for (const { path } of new Set([...single, ...several, ...this.pointedAt].map(placeOf))) {
        pen.fill(path, "evenodd");
        pen.stroke(path);
      }
    });
    if (single.length === 2) boldArrow(pen, camera.line(...single.map((id) => placeOf(id).point)), 5, INK);
  }
}
