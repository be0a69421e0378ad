// Why a land acted: what it weighed or rolled, and the command that tells the rest.

const MOST_OPTIONS = 6;

/** `motives.py` says what a step and its options hold. */
function stepNodes([text, place, options], page) {
  const optionNode = ([label, score, remark, isChosen, terms]) => html(
    "div",
    { class: `option ${isChosen ? "chosen" : ""}` },
    html("div", { class: "term total" }, html("span", {}, label, remark && faint(`, ${remark}`)), html("span", {}, score)),
    terms.map(([name, value, at]) =>
      html("div", { class: "term" }, html("span", {}, name, " ", page.source(at)), html("span", { class: value.startsWith("-") ? "bad" : "" }, value))),
  );
  return [html("p", {}, text, " ", page.source(place)), ...folded(options, MOST_OPTIONS, optionNode)];
}

/** Nothing, for an event that no AI decided on. */
function motivesNode(event, page, isOpen) {
  const motives = page.game.motivesOf(event);
  if (!motives) return null;
  const { land, order, place, steps, belief } = motives;
  return html(
    "details",
    { class: "motives", "data-motives": event.id, ...(isOpen && { open: "" }) },
    html("summary", {}, `Why ${land.name} did so`),
    belief && html("p", {}, `believes of ${belief}`),
    steps.flatMap((step) => stepNodes(step, page)),
    order && html("p", { class: "faint" }, `order: ${order} `, page.source(place)),
  );
}

/** All that a land weighed in a turn, or why that cannot be shown. */
function whyNode(page, land, other, frame) {
  const { viewer, firstFigures, whyHeld, lands } = page.game;
  if (whyHeld && frame <= firstFigures) return html("p", { class: "faint missing" }, `The motives are missing. ${whyHeld}`);
  if (viewer && viewer !== land.number) return html("p", { class: "faint" }, `${lands[viewer].name} cannot know that.`);
  return page.why(land, other, frame);
}

const shellWord = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`);

function whyCommand(game, land, other, frame) {
  const words = [game.why ?? "realpolitik why SAVE", "--land", shellWord(land.id), ...(other ? ["--other", shellWord(other.id)] : []), "--turn", game.start + frame];
  const code = commandLine(words.join(" "));
  const click = async ({ currentTarget }) => {
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent);
      currentTarget.textContent = "Copied";
    } catch {
      currentTarget.textContent = "Selected";
    }
  };
  return html(
    "div",
    { class: "why" },
    html("div", { class: "command" }, code, html("button", { class: "link", "data-key": "copy", click }, "Copy")),
    !game.why && html("p", { class: "faint" }, "No command line makes this game. Save it, and put the file in place of SAVE."),
  );
}
