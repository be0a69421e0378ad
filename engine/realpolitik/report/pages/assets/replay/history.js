// The recorded game, as `contents.py` gives it. Every question about a frame is a binary search, so no
// turn is dearer to reach than another. Lands, provinces and events are numbered from 1; frame 0 is the start.

const [ATTACKERS, DEFENDERS] = [1, 2];

/** How many leading items pass a test that, once failed, fails for all the rest. */
function countWhile(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The running sums of steps: of all of them, or of every other one from the `first`. */
function runningSums(steps, first = 0, stride = 1) {
  const sums = [];
  for (let at = first, sum = 0; at < steps.length; at += stride) sums.push((sum += steps[at]));
  return sums;
}

/** A number over time. */
class Track {
  constructor(changes) {
    this.frames = runningSums(changes, 0, 2);
    this.values = runningSums(changes, 1, 2);
  }

  #latest(frame) {
    return countWhile(this.frames, (changed) => changed <= frame) - 1;
  }

  at(frame) {
    return this.values[this.#latest(frame)] ?? 0;
  }

  since(frame) {
    return this.frames[this.#latest(frame)] ?? 0;
  }

  get peak() {
    return this.values.reduce((most, value) => Math.max(most, value), 0);
  }
}

/** Of a land's or a province's claims, treaties or the like, those whose `track` is not 0 in that frame. */
const current = (items, frame) => items.filter(({ track }) => track.at(frame));
const isBorn = (land, frame) => land.names.frames[0] <= frame;
const involves = (event, land) => event.land === land || event.other === land || event.third === land;

/** Lands or provinces by number, each with a track for every figure, and with `more`. There is no number 0. */
function numbered(pieces, figures, more) {
  const all = [];
  pieces.forEach((given, at) => {
    const piece = (all[at + 1] = { ...given, number: at + 1, details: [], ...more() });
    for (const name in figures) piece[name] = new Track(figures[name][at]);
  });
  return all;
}

class War {
  /** `war_stories.py` says what is given. */
  constructor(given, game) {
    Object.assign(this, given, { game, score: new Track(given.score) });
    const [[start], [end]] = [this.part("declared"), this.part("ended")];
    Object.assign(this, { from: start?.frame ?? 0, to: end?.frame ?? game.last, isOver: Boolean(end) });
    this.members = given.members.map(([land, side, losses, changes]) => ({ land, side, losses, fights: new Track(changes) }));
    this.gains = given.gains.map(([taker, giver, reason, places, id]) => ({ taker, giver, reason: game.words[reason], places, event: game.event(id) }));
  }

  /** The events of one part of its story. */
  part(name) {
    return (this.events[name] ?? []).map((id) => this.game.event(id)).filter(Boolean);
  }

  /** The members of one side. */
  side(side) {
    return this.members.filter((member) => member.side === side);
  }

  /** The side on which a land is fighting then, or 0. */
  sideOf(land, frame) {
    return this.members.find((member) => member.land === land)?.fights.at(frame) ?? 0;
  }

  spans(frame) {
    return this.from <= frame && frame <= this.to;
  }

  /** From -100 to 100, for that side. */
  scoreAt(frame, side = ATTACKERS) {
    return (this.isOver && frame >= this.to ? this.lastScore : this.score.at(frame)) * (side === ATTACKERS ? 1 : -1);
  }
}

class GameHistory {
  /** With a `viewer`, it is the history as that land knew it. */
  constructor(data, viewer = 0) {
    const { name, seed, start, player, winner, words, why, views, motives = {}, votes, held, whyHeld } = data;
    Object.assign(this, { name, seed, start, player, winner, words, why, views, motives, votes, viewer, whyHeld, last: data.frames - 1 });
    /** The first frame that has figures. Of those before it, a save holds only the events. */
    this.firstFigures = held;
    const figures = data.figures[viewer] ?? data.figures[0];
    this.marches = figures.marches;
    this.lands = numbered(data.lands, { ...data.landTracks, ...figures.ofLands }, () => ({ relations: new Map(), opinions: [], bonds: [], treaties: [] }));
    this.provinces = numbered(data.provinces, { ...data.provinceTracks, army: figures.garrisons }, () => ({ claims: [] }));
    /** The lands whose own view there is. Without fog or secrets, only events are hidden. */
    this.viewers = this.lands.filter(({ number }) => !data.hasSecrets || number in data.figures);
    this.#readTies(data, figures);
    this.#readDetails(data, figures);
    this.#readEvents(data, figures);
    this.nameLands(this.last);
    this.wars = data.wars.map((war) => new War(war, this));
    this.warsById = new Map(this.wars.map((war) => [war.id, war]));
    /** By an event's id, the first war whose story has it. */
    this.warOf = new Map(this.wars.flatMap((war) => Object.values(war.events).flat().map((id) => [id, war])).reverse());
  }

  #readTies({ relations, claims, opinions, bonds }, { treaties }) {
    const bothWays = (rows) => rows.flatMap(([one, other, ...rest]) => [[one, other, ...rest], [other, one, ...rest]]);
    for (const [land, other, changes] of bothWays(relations)) this.lands[land].relations.set(other, new Track(changes));
    for (const [province, land, changes] of claims) this.provinces[province].claims.push({ land, track: new Track(changes) });
    for (const [name, rows] of Object.entries({ opinions, bonds, treaties: bothWays(treaties) })) {
      for (const [land, other, word, changes] of rows) this.lands[land][name].push({ other, word: this.words[word], track: new Track(changes) });
    }
  }

  /** A detail's track holds the number of a word, and an amount's the amount itself. */
  #readDetails({ buildings }, { landDetails, landAmounts, provinceDetails, provinceAmounts }) {
    const { lands, provinces, words } = this;
    const [asWord, asAmount] = [(value) => words[value], (value) => value];
    const add = (pieces, rows, read) => rows.forEach(([number, section, label, changes]) =>
      pieces[number].details.push({ section: words[section], label: words[label], read, track: new Track(changes) }));
    add(lands, landDetails, asWord);
    add(lands, landAmounts, asAmount);
    add(provinces, provinceDetails, asWord);
    add(provinces, [...provinceAmounts, ...buildings], asAmount);
    provinces.forEach(({ details, terrain }) => details.push({ section: "terrain", label: "terrain", read: asWord, track: terrain }));
  }

  #readEvents({ events: columns, eventTypes }, { sentences }) {
    const notable = new Set(runningSums(columns.notable));
    const isKnown = (id) => !this.viewer || (columns.knowers[id]?.includes(this.viewer) ?? true);
    const causeOf = (id, earlierBy) => (earlierBy && isKnown(id - earlierBy) ? id - earlierBy : 0);
    this.eventsById = runningSums(columns.frame).map((frame, at) => (!isKnown(at + 1) ? undefined : {
      id: at + 1,
      frame,
      type: this.words[columns.type[at]],
      kind: this.words[columns.kind[at]],
      land: columns.land[at],
      other: columns.other[at],
      third: columns.third[at],
      province: columns.province[at],
      cause: causeOf(at + 1, columns.cause[at]),
      text: sentences[at + 1] ?? columns.text[at],
      notable: notable.has(at + 1),
      ...eventTypes[columns.type[at]],
    }));
    this.events = this.eventsById.filter(Boolean);
    this.eventTypes = [...new Set(this.events.map((event) => event.type))].sort();
  }

  /** Gives each land the name that it had then, or before its birth its first. */
  nameLands(frame) {
    this.lands.forEach((land) => (land.name = this.nameAt(land.number, frame)));
  }

  nameAt(number, frame) {
    const { names, id } = this.lands[number];
    return this.words[names.at(frame) || names.values[0]] ?? id;
  }

  landById(id) {
    return this.lands.find((land) => land?.id === id);
  }

  provinceById(id) {
    return this.provinces.find((province) => province?.id === id);
  }

  event(id) {
    return this.eventsById[id - 1];
  }

  war(id) {
    return this.warsById.get(id);
  }

  /** Whether gold, troops and scores are known for that frame. */
  hasFigures(frame) {
    return frame >= this.firstFigures;
  }

  /** The same for one figure of the lands. Their provinces follow from the events. */
  knows(figure, frame) {
    return figure === "provinces" || this.hasFigures(frame);
  }

  /** The lands that claim a province, other than its sovereign. */
  claimants(province, frame) {
    return current(province.claims, frame).map((claim) => this.lands[claim.land]);
  }

  /** The lands that guarantee this one, or that are in the coalition against it. */
  boundTo(land, bond, frame) {
    return current(land.bonds, frame).filter(({ word }) => word === bond).map(({ other }) => this.lands[other]);
  }

  /** A land's or a province's buildings, fields, goods or the like, as pairs of a label and a value. */
  details(piece, section, frame) {
    const found = current(piece.details.filter((detail) => detail.section === section), frame);
    return found.map(({ label, track, read }) => [label.replaceAll("_", " "), read(track.at(frame))]);
  }

  /** One of those, in every frame. */
  detail(piece, section, label) {
    return piece?.details.find((detail) => detail.section === section && detail.label === label);
  }

  /** `motives.py` says what these hold. A land knows no motives but its own, and not how wrong it was. */
  motivesOf({ id }) {
    const [who, order, place, steps, belief] = this.motives[id] ?? [];
    const land = this.landById(who);
    return land && [0, land.number].includes(this.viewer) ? { land, order, place, steps, belief: !this.viewer && belief } : null;
  }

  /** How it ended, in a few words, if it has. */
  get outcome() {
    const finish = this.events.findLast((event) => event.type === "game_finished");
    return finish?.text.replace(/\.$/, "") ?? (this.winner ? `${this.nameAt(this.winner, this.last)} wins` : "");
  }

  /** The questions that have been put to a land, and that wait for its answer or for a vote to end. */
  questionsFor(land, frame) {
    const past = this.events.filter((event) => event.frame <= frame && event.type.startsWith("decision_"));
    const closed = new Set(past.map((event) => event.cause));
    return past.filter((event) => event.type === "decision_asked" && event.land === land && !closed.has(event.id));
  }

  /** The event, after all that led to it. */
  chain(event) {
    const chain = [event];
    while (chain[0].cause && chain[0].cause < chain[0].id) chain.unshift(this.event(chain[0].cause));
    return chain;
  }

  eventsIn(frame) {
    const before = (limit) => countWhile(this.events, (event) => event.frame < limit);
    return this.events.slice(before(frame), before(frame + 1));
  }

  marchesIn(frame) {
    const [lands, starts, steps, ends, troops] = this.marches[frame] ?? [[], []];
    const from = runningSums(starts);
    return runningSums(lands).map((land, at) => ({ land, from: from[at], next: steps[at], to: ends[at] || steps[at], troops: troops[at] }));
  }

  ownersAt(frame) {
    return Array.from(this.provinces, (province) => province?.owner.at(frame) ?? 0);
  }

  relation(one, other, frame) {
    return this.words[this.lands[one]?.relations.get(other)?.at(frame)] || "neutral";
  }

  /** Of the war between two lands, for the first one's side. */
  warScore(one, other, frame) {
    const between = this.wars.find((war) => war.sideOf(one, frame) + war.sideOf(other, frame) === ATTACKERS + DEFENDERS);
    return between?.scoreAt(frame, between.sideOf(one, frame)) ?? 0;
  }

  /** The living lands, the highest score first. */
  ranking(frame) {
    const lead = (figure, a, b) => b[figure].at(frame) - a[figure].at(frame);
    return this.lands.filter((land) => land.alive.at(frame)).sort((a, b) => lead("score", a, b) || lead("population", a, b) || lead("provinces", a, b));
  }

  /** For each frame, the wars under way: all of them, or one land's. */
  warCounts(land) {
    const counts = new Array(this.last + 1).fill(0);
    for (const { from, to, members } of this.wars) {
      const theirs = members.filter((member) => !land || member.land === land);
      for (let frame = from; frame <= to; frame++) counts[frame] += Number(theirs.some((member) => member.fights.at(frame)));
    }
    return counts;
  }
}
