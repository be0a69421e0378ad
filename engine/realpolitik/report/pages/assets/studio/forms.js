// The form of an order, built from its declaration. The map fills in its provinces and lands.

const FORESEEING_DELAY = 120;
/** What a click on the map most likely means, the likeliest last. */
const USUAL_ORDERS = ["offer", "recruit", "march"];
const ON_THE_MAP = ["province", "provinces", "land"];

const fieldId = (name) => `argument-${name}`;
const isGiven = (value) => value !== undefined && value !== "" && (typeof value !== "object" || Object.keys(value).length > 0);

class OrderForm {
  /** The name of the open order, its arguments by name, and the one that a click on the map fills. */
  name = "";
  values = {};
  armed = "";
  /** The provinces that would change hands. */
  foreseen = [];
  node = byId("order-form");
  verdict = html("output", { "aria-live": "polite" });

  constructor() {
    onSubmit(this.node, () => this.#give());
  }

  get #desk() {
    return page.studio.desk;
  }

  /** The declaration of the open order. */
  get #form() {
    return this.#desk?.forms.find(({ name }) => name === this.name);
  }

  /** By name, the type of each argument, and of each term that goes with the chosen kind. */
  get #types() {
    if (!this.#form) return {};
    const { arguments: required, terms, termsByKind, choices } = this.#form;
    const fitting = Object.keys(termsByKind).length ? termsByKind[this.values.kind] ?? [] : Object.keys(terms);
    const isOfUse = ([name, type]) => fitting.includes(name) && (type !== "goods" || this.#desk.resources.length) && choices[name]?.length !== 1;
    return { ...required, ...Object.fromEntries(Object.entries(terms).filter(isOfUse)) };
  }

  get #arguments() {
    return Object.fromEntries(Object.keys(this.#types).filter((name) => isGiven(this.values[name])).map((name) => [name, this.values[name]]));
  }

  /** The legal orders of this name that agree with the first so many arguments. */
  #drafts(count) {
    const names = Object.keys(this.#form.arguments).slice(0, count).filter((name) => this.#form.arguments[name] !== "integer" && isGiven(this.values[name]));
    return this.#desk.legal.filter((draft) => draft.order === this.name && names.every((name) => draft[name] === this.values[name]));
  }

  /** The most that an amount can be, as far as the legal orders tell. */
  #most(name) {
    const amounts = (count) => this.#drafts(count).map((draft) => draft[name]).filter(Number.isFinite);
    const found = [Infinity, 1].map(amounts).find((numbers) => numbers.length);
    return found && name in this.#form.arguments ? found.reduce((a, b) => Math.max(a, b)) : undefined;
  }

  open(name, values = {}) {
    Object.assign(this, { name, values, typed: new Set(), foreseen: [] });
    this.#changed();
  }

  close() {
    this.open("");
    byId("desk").focus();
  }

  /** The orders that can begin with this province or land. */
  #ordersFor(type, id) {
    const forms = this.#desk.forms.filter((form) => Object.values(form.arguments)[0] === type);
    const isLegal = (form) => this.#desk.legal.some((draft) => draft.order === form.name && draft[Object.keys(form.arguments)[0]] === id);
    return forms.filter(isLegal).sort((a, b) => USUAL_ORDERS.indexOf(b.name) - USUAL_ORDERS.indexOf(a.name));
  }

  #openFor(form, id) {
    this.open(form.name, { [Object.keys(form.arguments)[0]]: id });
  }

  /** A click on a province fills in the armed field, or else begins an order. */
  pick(province) {
    const { game, last } = page;
    const owner = game.lands[province.owner.at(last)];
    const type = this.#types[this.armed];
    if (type === "provinces") this.#toggle(this.armed, province.id);
    else if (type) this.#set(this.armed, type === "land" ? owner?.id : province.id);
    else {
      const [here, toward] = [this.#ordersFor("province", province.id), this.#ordersFor("land", owner?.id)];
      if (!here.length && !toward.length) return this.open("");
      this.#openFor(here[0] ?? toward[0], here.length ? province.id : owner.id);
    }
    if (!this.armed) this.node.querySelector("input[type=number]")?.select();
  }

  #toggle(name, id) {
    const chosen = this.values[name] ?? [];
    this.#set(name, chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id]);
  }

  #set(name, value) {
    this.values[name] = value;
    this.#changed();
  }

  /** Fills in what has only one possible value, and amounts at their most. */
  #changed() {
    const required = Object.entries(this.#form?.arguments ?? {});
    required.forEach(([name, type], at) => {
      const possible = new Set(this.#drafts(at).map((draft) => draft[name]));
      if (type === "integer" && !this.typed.has(name)) this.values[name] = this.#most(name);
      else if (type === "string" && !isGiven(this.values[name]) && possible.size === 1) [this.values[name]] = possible;
    });
    const types = this.#types;
    const empty = required.find(([name, type]) => ON_THE_MAP.includes(type) && !isGiven(this.values[name]));
    this.armed = empty?.[0] ?? Object.keys(types).find((name) => types[name] === "provinces") ?? "";
    this.show();
    page.map.draw();
  }

  show() {
    keepingFocus(() => fill(this.node, this.#desk && !page.studio.isOver && this.#parts()));
    this.#foresee();
  }

  #parts() {
    const groups = groupedBy([...this.#desk.forms].sort(byName), (form) => form.kind).map(([kind, forms]) =>
      html("optgroup", { label: spelledOut(kind) }, forms.map(({ name }) => option(name, spelledOut(name)))));
    const chooser = select({ id: "order", "aria-label": "Order" }, [option("", "Give an order…"), groups], this.#form?.name ?? "", (name) => this.open(name));
    if (!this.#form) return [div("heading", chooser), remark("Or click one of your provinces, or another land.")];
    const [[first, type] = []] = Object.entries(this.#form.arguments);
    const kin = isGiven(this.values[first]) && ON_THE_MAP.includes(type) ? this.#ordersFor(type, this.values[first]) : [];
    const chip = (form) => button("plain", spelledOut(form.name), () => this.#openFor(form, this.values[first]), { "aria-pressed": form === this.#form });
    const [summary, ...further] = this.#form.meaning.map((words) => words.replaceAll("`", ""));
    return [
      div("heading", chooser, closeButton("Close", () => this.close())),
      kin.length > 1 && buttons(kin.map(chip)),
      further.length ? html("details", { class: "faint" }, html("summary", {}, summary), further.map((words) => paragraph(words))) : remark(summary),
      Object.entries(this.#types).map((field) => this.#field(...field)),
      div("verdict", html("button", { class: "chief", id: "give" }, spelledOut(this.name)), this.verdict),
    ];
  }

  #field(name, type) {
    const controls = { land: this.#land, province: this.#province, provinces: this.#provinces, integer: this.#amount, goods: this.#goods }[type] ?? this.#word;
    const focusin = () => {
      if (!ON_THE_MAP.includes(type)) return;
      this.armed = name;
      for (const field of this.node.querySelectorAll(".field")) field.classList.toggle("armed", field.dataset.name === name);
    };
    const attributes = { class: `field ${name === this.armed ? "armed" : ""}`, "data-name": name, focusin };
    return html("div", attributes, html("label", { for: fieldId(name) }, spelledOut(name)), div("line", controls.call(this, name)));
  }

  #select(name, choices) {
    const type = this.#form.arguments[name];
    const blank = !type ? "" : ON_THE_MAP.includes(type) ? "Click the map, or choose" : "Choose one";
    return select({ id: fieldId(name) }, [option("", blank), choices], this.values[name] ?? "", (value) => this.#set(name, value));
  }

  #land(name) {
    return this.#select(name, page.game.ranking(page.last).sort(byName).map((land) => option(land.id, land.name)));
  }

  /** By owner: ours, then the other party's, and then the rest. */
  #provinceChoices() {
    const { game, last } = page;
    const rank = (land) => [this.values.other, this.#desk.land].indexOf(land?.id ?? "");
    const owned = groupedBy(game.provinces.filter(Boolean).sort(byName), (province) => game.lands[province.owner.at(last)]);
    owned.sort(([a], [b]) => rank(b) - rank(a) || !a - !b || byName(a, b));
    return owned.map(([land, provinces]) => html("optgroup", { label: land?.name ?? "Nobody's" }, provinces.map(({ id, name }) => option(id, name))));
  }

  #province(name) {
    return this.#select(name, this.#provinceChoices());
  }

  #provinces(name) {
    const chip = (id) => button("plain", `${page.game.provinceById(id).name} ×`, () => this.#toggle(name, id), { title: "Take it out" });
    const choices = [option("", "Click them on the map"), this.#provinceChoices()];
    return [this.values[name]?.map(chip), select({ id: fieldId(name) }, choices, "", (id) => this.#toggle(name, id))];
  }

  #typedInto(attributes, value, keep) {
    const input = ({ target }) => {
      keep(target.value === "" ? undefined : attributes.type === "number" ? target.valueAsNumber : target.value);
      this.#foresee();
    };
    return html("input", { ...attributes, value: value ?? "", autocomplete: "off", input });
  }

  #amount(name) {
    const most = this.#most(name);
    const keep = (value) => {
      this.typed.add(name);
      this.values[name] = value;
    };
    const useMost = () => {
      this.typed.delete(name);
      this.#changed();
    };
    return [this.#typedInto({ id: fieldId(name), type: "number" }, this.values[name], keep), most > 0 && button("link", `up to ${grouped(most)}`, useMost)];
  }

  #goods(name) {
    const keep = (resource) => (amount) => {
      const goods = Object.entries({ ...this.values[name], [resource]: amount });
      this.values[name] = Object.fromEntries(goods.filter(([, given]) => given));
    };
    return this.#desk.resources.map((resource) =>
      html("label", {}, resource, this.#typedInto({ type: "number", "data-key": `${name}-${resource}` }, this.values[name]?.[resource], keep(resource))));
  }

  #word(name) {
    const legal = [...new Set(this.#drafts(0).map((draft) => draft[name]).filter(Boolean))];
    const choices = this.#form.choices[name] ?? (this.#form.isBuiltIn && legal.length ? legal : null);
    if (choices) return this.#select(name, choices.map((word) => option(word, spelledOut(word))));
    const list = html("datalist", { id: `${fieldId(name)}-list` }, legal.map((word) => option(word, "")));
    return [this.#typedInto({ id: fieldId(name), list: list.id }, this.values[name], (value) => (this.values[name] = value)), list];
  }

  #foresee() {
    clearTimeout(this.timer);
    const lacking = this.#form && Object.keys(this.#form.arguments).find((name) => !isGiven(this.values[name]));
    say(this.verdict, "");
    if (!this.#form || lacking) return;
    const timer = (this.timer = setTimeout(async () => {
      const found = await page.link.send("foresee", { order: this.name, arguments: this.#arguments }).catch((error) => ({ refusal: error.message }));
      if (timer !== this.timer) return;
      const price = found.gold ? [`${found.gold < 0 ? "It costs" : "It brings"} ${grouped(Math.abs(found.gold))} gold.`] : [];
      say(this.verdict, found.refusal ? asSentence(found.refusal) : [...found.events, ...price].join(" "), Boolean(found.refusal));
      this.foreseen = found.provinces ?? [];
      page.map.draw();
    }, FORESEEING_DELAY));
  }

  async #give() {
    if (!this.#form) return;
    this.timer = clearTimeout(this.timer);
    if (await page.link.act(this.verdict, "order", { order: this.name, arguments: this.#arguments })) this.close();
  }

  /** The ids of the provinces that the form names: single ones in order, and those in lists. */
  get marked() {
    const of = (wanted) => Object.entries(this.#types).flatMap(([name, type]) => (type === wanted && isGiven(this.values[name]) ? this.values[name] : []));
    return { single: of("province"), several: [...of("provinces"), ...this.foreseen] };
  }
}
