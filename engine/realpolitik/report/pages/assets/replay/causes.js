// The card of the chosen event: what led to it and why, and what came of it.

const MOST_EFFECTS = 4;

class Causes {
  constructor(page) {
    this.page = page;
  }

  show({ event: id }) {
    byId("causes").hidden = !id;
    if (id === this.id) return;
    this.id = id;
    if (!id) return;
    this.#draw(id);
    const { page } = this;
    page.loadMotives?.(page.game.chain(page.game.event(id))).then((isNew) => isNew && page.causes === this && this.id === id && keepingFocus(() => this.#draw(id)));
  }

  #draw(id) {
    const { page, page: { game } } = this;
    const card = byId("causes");
    const event = game.event(id);
    const chain = game.chain(event);
    const war = game.warOf.get(id);
    const effects = game.events.filter((effect) => effect.cause === id);
    // A war is often declared because of a choice that was made turns before.
    const explained = chain.filter((step) => game.motivesOf(step)?.steps.length);
    const telling = explained.find((step) => game.motivesOf(step).land === game.motivesOf(event)?.land) ?? explained.at(-1);
    const links = chain.flatMap((step) => [eventButton(step, page), motivesNode(step, page, step === telling || step === event)]);
    card.replaceChildren(
      html("div", { class: "heading" }, html("h3", {}, "How it came about"), closeButton("Close", () => this.#close(id))),
      html("div", { id: "chain" }, links, links.filter(Boolean).length === 1 && html("p", { class: "faint" }, "No earlier event led to this.")),
      html("div", { id: "vote", class: "beyond" }, section("The vote", this.#vote(event))),
      html("div", { class: "beyond" }, page.eventTools?.(event)),
      html("div", { class: "beyond" }, war && section("Part of", [warButton(war, page)])),
      html("div", { id: "effects", class: "beyond" }, section("What it led to", folded(effects, MOST_EFFECTS, (effect) => eventButton(effect, page)))),
      html("div", { class: "beyond" }, this.#command(event)),
    );
    const chosen = card.querySelector("[aria-current=true]");
    const end = (chosen.nextElementSibling ?? chosen).getBoundingClientRect().bottom - card.getBoundingClientRect().top + card.scrollTop;
    card.scrollTop = Math.min(end + 8 - card.clientHeight, chosen.offsetTop - 40);
  }

  #vote({ id }) {
    const { page, page: { game } } = this;
    return (game.votes[id] ?? []).flatMap(([label, weight, lands], at) => [
      row(html("b", {}, swatch(nthColour(at)), label), html("b", {}, grouped(weight))),
      html("div", { class: "lands" }, lands.map((land) => landButton(game.lands[land], page))),
    ]);
  }

  #close(id) {
    this.page.change({ event: 0 });
    document.querySelector(`aside section:not([hidden]) [data-event="${id}"]`)?.focus();
  }

  #command(event) {
    const { game } = this.page;
    const land = game.motivesOf(event)?.land ?? game.lands[event.land];
    const other = [event.other, event.land].map((number) => game.lands[number]).find((party) => party && party !== land);
    const toward = event.type === "war_declared" && event.third ? game.lands[event.third] : other;
    return land && event.frame > 0 && section(`All that ${land.name} weighed`, [whyNode(this.page, land, toward, event.frame)]);
  }
}
