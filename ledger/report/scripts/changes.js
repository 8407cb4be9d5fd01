// What differs from the point before.

const changeLine = (what, before, after) =>
  html("li", html("span", what), html("span.shift", html("span.was", before), " → ", html("b", after)));

/** A place as a flat list of things that can differ, by their names. */
function factsOf(place, { withOwners }) {
  const facts = new Map([["owner", place.owner || "nobody"], ["value", place.value]]);
  for (const { owner, units } of place.forces) {
    for (const { unit, number, damage, hits } of units) {
      const name = withOwners ? `${unit} (${owner})` : unit;
      facts.set(name, number).set(`damage on ${name}`, damage).set(`hits on ${name}`, hits);
    }
  }
  for (const [marker, count] of place.markers) facts.set(spaced(marker), count);
  return facts;
}

function placeChanges(name) {
  const states = [now.point - 1, now.point].map((point) => cell(["place", name], point));
  if (states[0] === states[1]) return null;
  const owners = states.flatMap((place) => place.forces.map((force) => force.owner));
  const withOwners = owners.some((owner) => owner !== points[now.point].nation);
  const [before, after] = states.map((place) => factsOf(place, { withOwners }));
  const lines = [...new Set([...before.keys(), ...after.keys()])]
    .map((what) => [what, before.get(what), after.get(what)])
    .map(([what, ...both]) => [what, ...both.map((each) => each ?? (both.includes("yes") ? "no" : 0))])
    .filter(([, was, is]) => was !== is)
    .map((change) => changeLine(...change));
  return lines.length > 0 && html("section", html("h3", placeButton(name)), html("ul", lines));
}

function updateChanges() {
  const ofNations = [...groupBy(cell(["changes"]), (change) => change.nation)].map(
    ([nation, changes]) =>
      html(
        "section",
        html("h3", named(nation)),
        html("ul", changes.map((each) => changeLine(spaced(each.what), each.before, each.after))),
      ),
  );
  const sections = present([ofNations, now.point > 0 && places.map((p) => placeChanges(p.name))]);
  const nothing = now.point ? "No figure changed." : "This is where the campaign starts.";
  fill(find("#changes header p"), now.point > 0 && `Since event ${points[now.point - 1].last}`);
  fill(find("#changes .scroll"), sections.length ? sections : html("p.empty", nothing));
}
