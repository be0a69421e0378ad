// The card of the chosen event: what led to it and why, and what came of it.

const MOST_EFFECTS = 4;

class Causes {
  show({ event: id }) {
    byId("causes").hidden = !id;
    if (id === this.id) return;
    this.id = id;
    if (!id) return;
    const event = page.game.event(id);
    this.#draw(event);
    page.loadMotives?.(page.game.chain(event)).then((areNew) => {
      if (areNew && page.causes === this && this.id === id) keepingFocus(() => this.#draw(event));
    });
  }

  #draw(event) {
    const { game } = page;
    const [card, chain, war] = [byId("causes"), game.chain(event), game.warOf.get(event.id)];
    const effects = game.events.filter((effect) => effect.cause === event.id);
    // A war is often declared because of a choice that was made turns before.
    const explained = chain.filter((step) => game.motivesOf(step)?.steps.length);
    const decisive = explained.find((step) => game.motivesOf(step).land === game.motivesOf(event)?.land) ?? explained.at(-1);
    const links = present(chain.map((step) => [eventButton(step), motivesNode(step, step === decisive || step === event)]));
    const close = () => {
      page.change({ event: 0 });
      document.querySelector(`aside section:not([hidden]) [data-event="${event.id}"]`)?.focus();
    };
    fill(card,
      div("heading", html("h3", {}, "How it came about"), closeButton("Close", close)),
      html("div", { id: "chain" }, links, links.length === 1 && remark("No earlier event led to this.")),
      div("beyond",
        html("div", { id: "vote" }, section("The vote", game.votes[event.id]?.map(this.#ballots))),
        page.eventTools?.(event),
        section("Part of", war && warButton(war)),
        html("div", { id: "effects" }, section("What it led to", folded(effects, MOST_EFFECTS, eventButton))),
        this.#why(event)));
    const chosen = card.querySelector("[aria-current=true]");
    const end = (chosen.nextElementSibling ?? chosen).getBoundingClientRect().bottom - card.getBoundingClientRect().top + card.scrollTop;
    card.scrollTop = Math.min(end + 8 - card.clientHeight, chosen.offsetTop - 40);
  }

  #ballots([label, weight, voters], at) {
    return [div("row", bold(swatch(nthColour(at)), label), bold(grouped(weight))), landButtons(voters.map((voter) => page.game.lands[voter]))];
  }

  #why(event) {
    const { game } = page;
    const land = game.motivesOf(event)?.land ?? game.lands[event.land];
    const other = [event.other, event.land].map((number) => game.lands[number]).find((party) => party && party !== land);
    const toward = event.type === "war_declared" && event.third ? game.lands[event.third] : other;
    return land && event.frame > 0 && section(`All that ${land.name} weighed`, whyNode(land, toward, event.frame));
  }
}
