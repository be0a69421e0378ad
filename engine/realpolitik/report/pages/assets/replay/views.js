// Ways to colour the map. Each gives a province's colour, and a legend of [colour, words].

const UNDEVELOPED = "#dcd8cf";
const BYSTANDER = "#efeadd";
const RELATION_COLOURS = {
  war: "#d9695a",
  truce: "#ecc46b",
  pact: "#a8cfa0",
  alliance: "#7fa6d6",
  neutral: BYSTANDER,
};
const SIDE_COLOURS = { [ATTACKERS]: "#e8946f", [DEFENDERS]: "#7ba7dc" };
const LOOSE = "#c9c2b4";
const CHOSEN = "#a996cf";
const BLOC_COLOURS = ["#7fa6d6", "#e08e79", "#8fbf88", "#e9c665", "#b79ad1", "#5fb8b0", "#eb9fc3", "#b08d62"];
const TERRAIN_COLOURS = new Map(Object.entries({
  plains: "#d5dfa3", forest: "#6f9f6c", hills: "#cfb27f", mountains: "#94786a", desert: "#f2dfa0", marsh: "#86b3a8",
}));
const ARMY_COLOURS = ["#f7f1de", "#f3dca4", "#eebb74", "#e3935a", "#cf6a4d", "#a8464a"];

function byBallot(options, owners) {
  const colours = new Map(options.flatMap(([, , lands], at) => lands.map((land) => [land, nthColour(at)])));
  const legend = [...options.map(([label], at) => [nthColour(at), label]), [BYSTANDER, "No vote"]];
  return { colour: (province) => colours.get(owners[province]) ?? BYSTANDER, isPale: true, legend };
}

/** A shade of its side's colour. */
function memberColour(war, { land, side }) {
  const at = war.side(side).findIndex((member) => member.land === land);
  return blend(SIDE_COLOURS[side], at % 2 ? "#ffffff" : "#000000", [0, 0.22, 0.12, 0.1][at % 4]);
}

/** While a war is chosen, its lands have the colour of their side, paler until they come in. */
function byOwner({ game, owners, frame, war: id, event }) {
  if (game.votes[event]) return byBallot(game.votes[event], owners);
  const war = game.war(id);
  const paleness = ({ fights }) => (frame < fights.frames[0] ? 0.6 : 0);
  const sides = new Map(war?.members.map((member) => [member.land, blend(memberColour(war, member), BYSTANDER, paleness(member))]));
  const ofLand = (land) => sides.get(land) ?? game.lands[land]?.colour ?? UNDEVELOPED;
  const legend = war ? [[SIDE_COLOURS[ATTACKERS], "Attackers"], [SIDE_COLOURS[DEFENDERS], "Defenders"]] : [];
  return { colour: (province) => ofLand(owners[province]), ofLand, legend };
}

/** As many as are wanted, all different. */
const nthColour = (at) => BLOC_COLOURS[at] ?? `hsl(${(at * 137.508) % 360} ${35 + (at % 3) * 12}% ${58 + (at % 4) * 6}%)`;

/** A bloc is a land and its own allies, the greatest first. Nobody joins a bloc that holds its enemy. */
function blocsOf(game, frame) {
  const free = new Set(game.ranking(frame).map((land) => land.number));
  const blocs = [];
  for (const leader of free) {
    const bloc = [leader];
    for (const other of free) {
      if (game.relation(leader, other, frame) === "alliance" && bloc.every((member) => game.relation(member, other, frame) !== "war")) bloc.push(other);
    }
    for (const member of bloc) free.delete(member);
    if (bloc.length > 1) blocs.push(bloc);
  }
  return blocs;
}

const hasRelation = (game, land, state, frame) => [...land.relations.values()].some((track) => game.words[track.at(frame)] === state);

function byAlliance({ game, owners, frame }) {
  const colours = new Map();
  const legend = [];
  for (const bloc of blocsOf(game, frame)) {
    // A bloc keeps its colour from turn to turn, unless a greater one has taken it.
    const wishes = BLOC_COLOURS.map((_, at) => BLOC_COLOURS[(bloc[0] + at) % BLOC_COLOURS.length]);
    const colour = wishes.find((wish) => !legend.some(([taken]) => taken === wish)) ?? nthColour(legend.length);
    for (const number of bloc) colours.set(number, colour);
    legend.push([colour, `${game.lands[bloc[0]].name} and ${bloc.length > 2 ? `${bloc.length - 1} allies` : game.lands[bloc[1]].name}`]);
  }
  const loose = game.lands.filter((land) => !colours.has(land.number) && hasRelation(game, land, "alliance", frame));
  for (const { number } of loose) colours.set(number, LOOSE);
  return {
    colour: (province) => (owners[province] ? colours.get(owners[province]) ?? BYSTANDER : UNDEVELOPED),
    isPale: true,
    legend: [[BYSTANDER, "No ally"], ...(loose.length ? [[LOOSE, "Allied, but in no bloc"]] : []), ...legend],
  };
}

function byRelation({ game, owners, frame, land }) {
  const toward = (owner) => (owner === land ? CHOSEN : RELATION_COLOURS[game.relation(land, owner, frame)] ?? BYSTANDER);
  const fighting = game.lands.map((other) => !land && hasRelation(game, other, "war", frame));
  const states = Object.entries(RELATION_COLOURS).map(([state, colour]) => [colour, spelledOut(state)]);
  const ofAll = [[RELATION_COLOURS.war, "At war"], [BYSTANDER, "At peace"], [null, "Choose a land for its relations"]];
  return {
    colour: (province) => (!owners[province] ? UNDEVELOPED : fighting[owners[province]] ? RELATION_COLOURS.war : toward(owners[province])),
    isPale: true,
    legend: land ? [[CHOSEN, game.lands[land].name], ...states] : ofAll,
  };
}

/** Provinces in the colour of a land that claims them from their sovereign: the chosen land, or any. */
function byClaim({ game, frame, land }) {
  if (!game.hasFigures(frame)) return UNKNOWN;
  const claimants = game.provinces.map((province) => game.claimants(province, frame).find(({ number }) => !land || number === land));
  const legend = [...new Set(claimants.filter(Boolean))].map((claimant) => [claimant.colour, `Claimed by ${claimant.name}`]);
  legend.unshift([BYSTANDER, land ? `No claim of ${game.lands[land].name}` : "No claim"]);
  return { colour: (province) => claimants[province]?.colour ?? BYSTANDER, isPale: true, legend };
}

/** A field, a stock, a yield or the terrain. A value has one colour in every turn, and in both histories. */
function byDetail(games, { what, section, name, isNumber, usual }) {
  const valuesIn = (game) => game[`${what}s`].flatMap((piece) => {
    const detail = game.detail(piece, section, name);
    return detail?.track.values.filter(Boolean).map(detail.read) ?? [];
  });
  let scale;
  return ({ game, owners, frame }) => {
    if (section !== "terrain" && !game.hasFigures(frame)) return UNKNOWN;
    scale ??= (isNumber ? numberScale : wordScale)([...new Set(games.flatMap(valuesIn))], section === "terrain" ? TERRAIN_COLOURS : undefined);
    const details = game.provinces.map((province) => game.detail(what === "land" ? game.lands[owners[province.number]] : province, section, name));
    const values = details.map((detail) => detail?.read(detail.track.at(frame)) || undefined);
    // A sea keeps its blue while a field has there the value that every province starts with.
    const isShown = (number) => !game.provinces[number].sea || (values[number] && values[number] !== usual);
    const inSight = new Set(values.filter((_, number) => isShown(number)));
    const colour = (province) => (values[province] ? scale.colour(values[province]) : UNDEVELOPED);
    const lacking = inSight.has(undefined) ? [[UNDEVELOPED, section === "fields" ? "No value" : "None"]] : [];
    return { colour, sea: (number) => (isShown(number) ? colour(number) : null), isPale: true, legend: [...scale.legend(inSight), ...lacking] };
  };
}

function wordScale(values, usual = new Map()) {
  const colours = new Map(values.map((value, at) => [value, usual.get(value) ?? nthColour(at)]));
  const legend = (inSight) => [...colours].filter(([value]) => inSight.has(value)).map(([value, colour]) => [colour, value]);
  return { colour: (value) => colours.get(value), legend };
}

/** Each band holds about as many of the game's different values as another. */
function numberScale(values) {
  values.sort(ascending);
  const count = Math.min(values.length, ARMY_COLOURS.length);
  const bands = range(count).map((at) => values.slice(Math.floor((at * values.length) / count), Math.floor(((at + 1) * values.length) / count)));
  const shade = (at) => ARMY_COLOURS[Math.round((at * (ARMY_COLOURS.length - 1)) / (count - 1 || 1))];
  return {
    colour: (value) => shade(countWhile(bands, (band) => Number(band.at(-1)) < Number(value))),
    legend: () => bands.map((band, at) => [shade(at), band.length > 1 ? `${band[0]} to ${band.at(-1)}` : `${band[0]}`]),
  };
}

/** One scale for the whole game, so that turns can be compared. */
function armySteps(game) {
  const peaks = game.provinces.map((province) => province.army.peak).filter(Boolean).sort(ascending);
  const steps = [roundStep((peaks[Math.floor(peaks.length * 0.9)] ?? 0) / 2)];
  while (steps.length < ARMY_COLOURS.length - 1 && steps[0] > 1) steps.unshift(roundStep(steps[0] / 5));
  return steps;
}

const UNKNOWN = { colour: () => UNDEVELOPED, isPale: true, legend: [[UNDEVELOPED, "Not in the save"]] };

function byArmy({ game, frame }) {
  if (!game.hasFigures(frame)) return UNKNOWN;
  const steps = (game.armySteps ??= armySteps(game));
  const army = (province) => game.provinces[province].army.at(frame);
  return {
    colour: (province) => ARMY_COLOURS[countWhile(steps, (step) => step <= army(province))],
    figure: army,
    isPale: true,
    legend: [
      [ARMY_COLOURS[0], `Under ${brief(steps[0])} troops`],
      ...steps.map((step, at) => [ARMY_COLOURS[at + 1], `${brief(step)}+`]),
    ],
  };
}

const VIEWS = { owner: byOwner, alliance: byAlliance, relation: byRelation, army: byArmy };

/** By name: the usual views, and those that the games' rules and mods add. */
function viewsOf(games) {
  const views = new Map(Object.entries(VIEWS).map(([name, paint]) => [name, { label: spelledOut(name), paint }]));
  if (games.some((game) => game.provinces.some((province) => province.claims.length))) views.set("claims", { label: "Claims", paint: byClaim });
  for (const view of games.flatMap((game) => game.views)) {
    const sort = { fields: view.what, yields: "yield", stocks: "stock" }[view.section];
    const label = spelledOut(view.name) + (sort ? ` (${sort})` : "");
    views.set(sort ? `${sort}.${view.name}` : view.name, { label, paint: byDetail(games, view) });
  }
  return views;
}
