// Play: taking a land, what waits for its answer, its orders, and handing it back.

const KINDS_OF_ORDER = ["armies", "economy", "diplomacy"];
const MOST_NEWS_ITEMS = 8;

class Playing {
  /** The provinces of the offer that is being pointed at. */
  pointedAt = [];
  #delegated = new Set();

  constructor(page) {
    this.page = page;
    this.form = new OrderForm(page);
    this.said = byId("play-said");
  }

  get #desk() {
    return this.page.studio.desk;
  }

  #act(command, given) {
    return this.page.act(this.said, command, given);
  }

  /** These two are for the coming turn, so from an earlier one they only lead there. */
  #atPresent(command) {
    const { page } = this;
    if (!this.#desk) return;
    if (page.state.frame === page.last) return this.#act(command);
    page.seek(page.last);
  }

  endTurn() {
    return this.#atPresent("end_turn");
  }

  undo() {
    return this.page.studio.canUndo && this.#atPresent("undo");
  }

  show({ land }) {
    const { page } = this;
    byId("desk-top").replaceChildren(...(this.#desk ? this.#top() : []));
    byId("desk").replaceChildren(...(this.#desk ? this.#matters() : this.#invitation(land)).flat().filter(Boolean));
    if (page.game !== this.game) this.form.show();
    this.game = page.game;
  }

  #delegation(delegated, change) {
    const box = (kind) => {
      const input = html("input", { type: "checkbox", id: `delegate-${kind}`, "data-key": kind, change: ({ target }) => change(KINDS_OF_ORDER.filter((each) => (each === kind ? target.checked : delegated.includes(each)))) });
      // With all three left to it, there would be nothing to play.
      Object.assign(input, { checked: delegated.includes(kind), disabled: !delegated.includes(kind) && delegated.length === 2 });
      return html("label", {}, input, spelledOut(kind));
    };
    return section("Leave to its AI", [html("div", {}, KINDS_OF_ORDER.map(box))]);
  }

  #invitation(chosen) {
    const { page, page: { game, turn, lastTurn, studio: { steps } } } = this;
    const living = game.ranking(turn - game.start);
    const land = living.find(({ number }) => number === chosen) ?? living.find(({ number }) => number === game.player) ?? living[0];
    const change = ({ target }) => page.choose(Number(target.value), {});
    const select = html("select", { id: "taken", "aria-label": "The land to play", "data-key": "taken", change }, living.sort(byName).map((each) => option(each.number, each.name)));
    const delegate = (kinds) => {
      this.#delegated = new Set(kinds);
      page.show();
    };
    const click = () => this.#act("take", { land: land.id, turn, delegate: [...this.#delegated] });
    return land ? [
      section("Take a land", [html("p", {}, "Choose it here or on the map. You will see only what it knows, and can hand it back at any time."), html("div", { class: "line" }, Object.assign(select, { value: land.number }))]),
      this.#delegation([...this.#delegated], delegate),
      html("div", { class: "line", style: "margin-top: 16px" }, html("button", { class: "chief", id: "take", "data-key": "take", click }, `Play ${land.name} from turn ${turn + 1}`)),
      turn < lastTurn && html("p", { class: "faint" }, `What happened after turn ${turn} is dropped.`),
      steps > 0 && this.#afresh(),
    ] : [];
  }

  #afresh() {
    const { autosave } = this.page.studio;
    const again = html("button", { class: "link", click: () => this.#act("start_again") }, "Start again, without the orders given here");
    return section("This game", [autosave && html("p", { class: "faint" }, `It is saved as you go, in ${autosave}.`), html("p", {}, again)].filter(Boolean));
  }

  #top() {
    const { game, last, lastTurn, studio: { canUndo, isOver } } = this.page;
    const land = game.landById(this.#desk.land);
    const button = (id, kind, words, isOn, click) => Object.assign(html("button", { id, class: kind, "data-key": id, click }, words), { disabled: !isOn });
    const standing = `${grouped(land.gold.at(last))} gold (${signed(this.#desk.income)} a turn) · ${grouped(land.army.at(last))} troops · ${counted(land.provinces.at(last), "province")}`;
    const outcome = game.outcome && ` ${game.outcome}.`;
    return [
      html("div", { class: "heading" },
        html("h2", {}, swatch(land.colour), land.name),
        button("undo", "plain", "Undo", canUndo, () => this.undo()),
        button("end-turn", "chief", this.page.state.frame < last ? `To turn ${lastTurn + 1}` : `End turn ${lastTurn + 1}`, !isOver, () => this.endTurn())),
      html("p", { class: "faint" }, land.alive.at(last) ? standing : "It has fallen.", outcome && html("b", {}, outcome)),
    ];
  }

  #matters() {
    const { page, page: { game, lastTurn, studio } } = this;
    const { land: id, agenda, delegated } = this.#desk;
    const { number } = game.landById(id);
    const matters = (test, most = MOST_NEWS_ITEMS) => folded(agenda.filter(test), most, (item) => this.#matter(item));
    const isNews = (event) => event.importance <= 2 || (involves(event, number) && !(event.importance > 5));
    const news = game.eventsIn(studio.last).filter(isNews).sort((a, b) => (a.importance ?? 3) - (b.importance ?? 3));
    const veil = html("input", { type: "checkbox", id: "see-all", "data-key": "see-all", change: ({ target }) => page.change({ viewer: target.checked ? 0 : number }) });
    return [
      studio.warnings.slice(-2).map((words) => html("p", { class: "bad" }, asSentence(words))),
      section("Waiting for your answer", matters((item) => item.isOurs && item.isPressing)),
      section("Afoot", matters((item) => !item.isOurs)),
      section("Your wars", game.wars.filter((war) => sideIn(war, number, page.last)).map((war) => this.#war(war, number))),
      section("Your orders in this turn", studio.given.map((order) => html("p", {}, this.#worded(order)))),
      section("So far in this turn", folded(game.coming ? game.eventsIn(game.coming).filter(isNews) : [], MOST_NEWS_ITEMS, (event) => eventButton(event, page))),
      section(studio.last ? `News of turn ${lastTurn}` : "News", folded(news, MOST_NEWS_ITEMS, (event) => eventButton(event, page))),
      section("Earlier offers that still stand", matters((item) => item.isOurs && !item.isPressing, 2)),
      !agenda.length && !news.length && !studio.given.length && !Object.keys(this.#desk.enemyLeaders).length && html("p", { class: "faint", style: "margin-top: 12px" }, "Nothing calls for your attention. The play button below the map ends turns until something does."),
      this.#delegation(delegated, (delegate) => this.#act("take", { land: id, turn: lastTurn, delegate })),
      this.#afresh(),
      html("div", { class: "line" },
        html("button", { class: "plain", id: "hand-back", "data-key": "hand-back", click: () => this.#act("hand_back") }, "Hand it back"),
        html("label", {}, Object.assign(veil, { checked: !game.viewer }), "See all")),
    ];
  }

  /** Peace is made with the leader of the other side. */
  #war(war, ours) {
    const { page, page: { game, last } } = this;
    const side = sideIn(war, ours, last);
    const enemies = war.members.filter(({ land }) => sideIn(war, land, last) === 3 - side).map(({ land }) => game.lands[land].name);
    const leader = game.landById(this.#desk.enemyLeaders[war.id]);
    const click = () => this.form.open("offer", { other: leader.id, kind: "peace", share: 100 });
    const score = war.score.at(last) * (side === 1 ? 1 : -1);
    return html("div", { class: "matter war" }, `Against ${listed(enemies)}. War score `, html("b", { class: score < 0 ? "bad" : "good" }, signed(score)), ".",
      html("div", { class: "buttons" },
        html("button", { class: "plain", "data-key": `peace-${war.id}`, click }, `Offer peace to ${leader.name}`),
        html("button", { class: "plain", "data-key": `story-${war.id}`, click: () => page.chooseWar(war) }, "Its story")));
  }

  #matter({ text, event, isOurs, answers, labels, provinces }) {
    const { game } = this.page;
    const label = ({ order, ...given }) => {
      if (order === "decide") return labels[given.option];
      const hasTwin = order === "back" || answers.filter((answer) => answer.order === order).length > 1;
      return spelledOut(order) + (hasTwin && given.other ? ` ${game.landById(given.other).name}` : "");
    };
    const button = (answer, at) => {
      const { order, ...given } = answer;
      return html("button", { class: "plain", "data-key": `answer-${event}-${at}`, click: () => this.#act("order", { order, arguments: given }) }, label(answer));
    };
    const point = (ids) => () => {
      this.pointedAt = ids;
      this.page.map.draw();
    };
    const attributes = { class: `matter ${isOurs ? "ours" : ""}`, pointerenter: point(provinces), focusin: point(provinces), pointerleave: point([]), focusout: point([]) };
    return html("div", attributes, text, answers.length > 0 && html("div", { class: "buttons" }, answers.map(button)));
  }

  #worded({ order, turn, land, ...given }) {
    const { game } = this.page;
    const { arguments: required = {}, terms = {}, choices = {} } = this.#desk.forms.find(({ name }) => name === order) ?? {};
    const words = (name, value) => ({
      land: () => game.landById(value)?.name,
      province: () => game.provinceById(value).name,
      provinces: () => listed(value.map((id) => game.provinceById(id).name)),
      integer: () => grouped(value),
      goods: () => Object.entries(value).map(([resource, amount]) => `${amount} ${resource}`).join(", "),
    })[required[name] ?? terms[name]]?.() ?? (name in choices ? value.replaceAll("_", " ") : value);
    const isPlain = (name) => ["province", "other", "kind"].includes(name) || required[name] === "string";
    return [html("b", {}, spelledOut(order)), " ", Object.entries(given).map(([name, value]) => (isPlain(name) ? words(name, value) : `${name} ${words(name, value)}`)).join(", ")];
  }

  /** Outlines the provinces of the open form, with an arrow if it names two. */
  draw(pen, { game, geography, camera }) {
    const { single, several } = this.form.marked;
    const placeOf = (id) => geography.places[game.provinceById(id).number];
    pen.save();
    pen.transform(camera.scale, 0, 0, camera.scale, ...camera.toScreen([0, 0]));
    for (const id of new Set([...single, ...several, ...this.pointedAt])) {
      Object.assign(pen, { fillStyle: "#ffdf3d70", strokeStyle: INK, lineWidth: 1.5 / camera.scale });
      pen.fill(placeOf(id).path, "evenodd");
      pen.stroke(placeOf(id).path);
    }
    pen.restore();
    if (single.length !== 2) return;
    arrow(pen, ...geography.span(...single.map((id) => placeOf(id).point)).map((end) => camera.toScreen(end)), 5);
    Object.assign(pen, { fillStyle: INK, strokeStyle: "#fff", lineWidth: 2 });
    pen.stroke();
    pen.fill();
  }
}
