// Why a land acted: what it weighed or rolled, and the command that tells the rest.

const MOST_OPTIONS = 6;

/** `motives.py` says what a step and its options hold. */
function stepNodes([text, place, options]) {
  const termNode = ([label, value, at]) =>
    div("term", span(label, " ", at && page.source(at)), html("span", { class: value.startsWith("-") ? "bad" : "" }, value));
  const optionNode = ([label, score, note, isChosen, terms]) =>
    div(`option ${isChosen ? "chosen" : ""}`, div("term total", span(label, note && faint(`, ${note}`)), span(score)), terms.map(termNode));
  return [paragraph(text, " ", place && page.source(place)), folded(options, MOST_OPTIONS, optionNode)];
}

/** Nothing, for an event that no AI decided on. */
function motivesNode(event, open) {
  const { land, order, place, steps, belief } = page.game.motivesOf(event) ?? {};
  return land && html("details", { class: "motives", "data-motives": event.id, open },
    html("summary", {}, `Why ${land.name} did so`),
    belief && paragraph(`believes of ${belief}`),
    steps.map(stepNodes),
    order && remark(`order: ${order} `, place && page.source(place)));
}

/** All that a land weighed in a turn, or why that cannot be shown. */
function whyNode(land, other, frame) {
  const { viewer, firstFigures, whyHeld, lands } = page.game;
  if (whyHeld && frame <= firstFigures) return html("p", { class: "faint missing" }, `The motives are missing. ${whyHeld}`);
  if (viewer && viewer !== land.number) return remark(`${lands[viewer].name} cannot know that.`);
  return page.why(land, other, frame);
}

function whyCommand(land, other, frame) {
  const { why, start } = page.game;
  const words = [why ?? "realpolitik why SAVE", "--land", shellWord(land.id), other && ["--other", shellWord(other.id)], "--turn", start + frame];
  const code = commandLine(present(words).join(" "));
  const copy = async ({ currentTarget }) => {
    getSelection().selectAllChildren(code);
    // A page that is not served securely has no clipboard.
    currentTarget.textContent = (await navigator.clipboard?.writeText(code.textContent).then(() => "Copied", () => null)) ?? "Selected";
  };
  return [div("command", code, button("link", "Copy", copy)), !why && remark("No command line makes this game. Save it, and put the file in place of SAVE.")];
}
