// Ask: the odds of a condition from the turn that is shown, and keeping either as a test.

const asPercent = new Intl.NumberFormat("en", { style: "percent" }).format;

class Asking {
  said = byId("ask-form").querySelector("output");

  constructor() {
    onSubmit(byId("ask-form"), () => {
      const [turns, games] = ["ask-turns", "ask-games"].map((id) => byId(id).valueAsNumber);
      const viewer = page.game.lands[page.game.viewer]?.id ?? null;
      page.link.act(this.said, "ask", { when: byId("when").value, turn: page.turn, turns, games, viewer });
    });
    byId("stop-asking").addEventListener("click", () => page.link.act(this.said, "stop_asking"));
    onSubmit(byId("keep-test"), () => byId("when").reportValidity() && this.#keep("keep_moment", { when: byId("when").value, turn: page.turn }));
    byId("keep-odds").addEventListener("click", () => this.#keep("keep_odds"));
  }

  /** Sets up the question how likely an event was, as its story began. */
  about(event) {
    const { game } = page;
    const frame = Math.max(page.studio.earliest, game.chain(event)[0].frame - 1);
    byId("when").value = happened(event.type, game.start + frame, { land: event.land, other: event.other });
    byId("ask-turns").value = Math.max(20, event.frame - frame);
    page.change({ tab: "asking", frame, event: 0 });
    byId("ask").focus();
  }

  async #keep(command, given) {
    const said = byId("keep-test").querySelector("output");
    const file = await page.link.act(said, command, { name: byId("test-name").value, ...given });
    if (file) say(said, [`Wrote ${file}. pytest runs it, and so does `, commandLine(`realpolitik test ${file}`)]);
  }

  show() {
    const [{ game, turn }, { odds }] = [page, page.link.status];
    byId("ask").textContent = turn > game.start ? `Ask from the end of turn ${turn}` : "Ask from the start";
    Object.assign(byId("keep-moment"), { textContent: `That it holds in turn ${turn}`, disabled: turn === game.start });
    byId("keep-odds").disabled = !(odds?.isCurrent && odds.runs && !odds.viewer);
    byId("stop-asking").hidden = !odds || odds.isDone;
    keepingFocus(() => fill(byId("odds"), odds && this.#odds(odds)));
  }

  #odds({ when, turn, turns, games, runs, hits, interval, yes, no, error, failed, viewer, isDone, isCurrent }) {
    const trouble = error && html("pre", { class: "bad" }, failed > 0 && `${counted(failed, "game")} failed, and are left out. `, error);
    if (!runs) return [trouble, !isDone && remark("Playing the first games…")];
    const [low, high] = interval;
    const knowing = viewer ? `, by what ${page.game.landById(viewer)?.name} knows` : "";
    return [
      div("chance", bold(asPercent(hits / runs)), `${grouped(hits)} of ${counted(runs, "game")}`, !isDone && `, with ${grouped(games - runs)} to come`),
      div("gauge",
        html("span", { style: `left: ${100 * low}%; width: ${100 * (high - low)}%` }),
        html("span", { class: "value", style: `left: ${(100 * hits) / runs}%` })),
      remark("The chance that ", html("code", {}, when), ` comes true in turns ${turn + 1} to ${turn + turns}${knowing}. `,
        `Its 95% interval is ${asPercent(low)} to ${asPercent(high)}.`),
      !isCurrent && html("p", { class: "bad" }, "The game has been changed since. Ask again."),
      trouble,
      isCurrent && !viewer && [section("Watch a game in which it does", this.#examples(yes)), section("Watch one in which it does not", this.#examples(no))],
    ];
  }

  /** Each is a seed, and the turn in which the condition came true or its game stopped. */
  #examples(examples) {
    const watch = (seed, turn) => async () => {
      if (await page.link.act(this.said, "example", { seed, turn })) page.change({ frame: Math.min(page.last, turn - page.game.start), tab: "chronicle" });
    };
    return buttons(examples.map(([seed, turn]) => button("plain", `Seed ${seed}`, watch(seed, turn), { title: `Watch this game, up to turn ${turn}` })));
  }
}
