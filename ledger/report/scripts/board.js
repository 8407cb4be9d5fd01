// The board as a map or as a sortable table, and the place that is picked.

const [WORLD, THIS_TURN, TABLE] = ["World", "This turn", "Table"];
const PLACE_HISTORY = 30;
const regions = new Map((story.board?.regions ?? []).map(([name, ...box]) => [name, box]));
const order = { column: "Value", falling: true };
const placeRows = new Map();
let placeOpener;
let region = mapWidth ? (innerWidth < 700 ? THIS_TURN : WORLD) : TABLE;

const SORT_KEYS = {
  Place: (state, name) => name,
  Owner: (state) => state.owner || "\uffff",
  Value: (state) => state.value,
  Units: (state) => state.size,
};

function placeButton(name) {
  const click = () => {
    go({ place: name });
    find("#place").scrollIntoView({ block: "nearest" });
    find("#place").focus({ preventScroll: true });
    placeOpener = opener;
  };
  const opener = button(".link", { click }, name);
  return opener;
}

function closePlace() {
  go({ place: null });
  (placeOpener?.isConnected ? placeOpener : find("#strip")).focus({ preventScroll: true });
  placeOpener = null;
}

function unitsInWords({ unit, number, damage, hits }) {
  const marks = present([damage > 0 && `${damage} damage`, hits > 0 && `${hits} hit`]);
  return `${number}\u00a0${unit}${marks.length ? ` (${marks.join(", ")})` : ""}`;
}

const forceList = (state) =>
  html(
    "ul.forces",
    state.forces.map(({ owner, units }) =>
      html("li", badge(owner), html("span", owner !== state.owner && html("b", `${owner} `), units.map(unitsInWords).join(", "))),
    ),
  );

function placeRow(name, state) {
  if (placeRows.get(name)?.state !== state) {
    const row = html(
      "tr",
      html("th", { scope: "row" }, placeButton(name)),
      html("td", state.owner && named(state.owner)),
      html("td.number", state.value || ""),
      html("td.number", state.size || ""),
      html("td", forceList(state)),
    );
    placeRows.set(name, { state, row });
  }
  return placeRows.get(name).row;
}

function sortHeading(column) {
  const isNumber = column === "Value" || column === "Units";
  const click = () => {
    order.falling = order.column === column ? !order.falling : isNumber;
    order.column = column;
    keepingFocus(updatePlaceTable);
  };
  const sort = order.column === column ? (order.falling ? "descending" : "ascending") : undefined;
  const attributes = { scope: "col", "aria-sort": sort };
  return html(isNumber ? "th.number" : "th", attributes, button(".link", { click }, column));
}

function updatePlaceTable() {
  const collator = new Intl.Collator("en", { numeric: true });
  const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));
  const rows = places
    .map(({ name, sea }) => ({ name, sea, state: cell(["place", name]) }))
    .filter(({ sea, state }) => !sea || state.size || state.value)
    .map(({ name, state }) => [SORT_KEYS[order.column](state, name), placeRow(name, state)])
    .sort(([a], [b]) => compare(a, b) * (order.falling ? -1 : 1))
    .map(([, row]) => row);
  const headings = [Object.keys(SORT_KEYS).map(sortHeading), html("th", { scope: "col" }, "Forces")];
  fill(find("#places thead"), html("tr", headings));
  // Rows that are in their place already stay there, which spares the browser most of its work.
  const [body, wanted] = [find("#places tbody"), new Set(rows)];
  for (const row of [...body.children]) if (!wanted.has(row)) row.remove();
  let next = body.firstChild;
  for (const row of rows) {
    if (row === next) next = next.nextSibling;
    else body.insertBefore(row, next);
  }
}

function latestEventsIn(name) {
  const found = [];
  for (let n = points[now.point].last; n > 0 && found.length < PLACE_HISTORY; n--) {
    if (pooled(story.events.places[n]).includes(name)) found.push(eventAt(n));
  }
  const byTurn = groupBy(found.reverse(), ({ number }) => points[pointOf(number)].turn);
  return [...byTurn.values()].reverse().map((events) => {
    const { number } = events[0];
    const lines = events.map((event) => html(isStruck(event) ? "li.struck" : "li", html("p.text", event.text)));
    return html("div.latest", eventLink(number, turnName(points[pointOf(number)])), html("ol", lines));
  });
}

function updatePlace() {
  const [panel, name] = [find("#place"), now.place];
  panel.hidden = !placeNamed.has(name);
  if (panel.hidden) return;
  const state = cell(["place", name]);
  const fact = (label, kind, text) => html("li", `${label} `, explained([kind, "", name, ""], text));
  const isDamaged = state.forces.some((force) => force.units.some((units) => units.damage));
  const latest = latestEventsIn(name);
  panel.classList.toggle("right", region === TABLE || placeNamed.get(name).at[0] < camera.x);
  fill(
    panel,
    html(
      "header",
      html("h3", name),
      button(".close", { "aria-label": "Close", click: closePlace }, "×"),
    ),
    html(
      "ul.facts",
      state.owner && html("li", named(state.owner)),
      !placeNamed.get(name).sea && fact("Value", "value", String(state.value)),
      state.capacity !== null && fact("Capacity", "capacity", String(state.capacity)),
      isDamaged && fact("", "damage", "Damage"),
      state.markers.map(([marker, count]) => html("li", `${capitalised(spaced(marker))}: ${count}`)),
    ),
    state.size ? forceList(state) : html("p.hint", "No units."),
    latest.length > 0 && [html("h4", "Latest here"), latest],
  );
}

function frameRegion() {
  if (region === THIS_TURN) aimAt(boxOfTurn());
  else if (region === WORLD) aimAt([0, 0, mapWidth, mapHeight]);
  else if (regions.has(region)) aimAt(regions.get(region));
  else if (region !== TABLE) aim(camera);
}

function markRegion(name) {
  region = name;
  for (const each of findAll("#regions button")) {
    each.setAttribute("aria-pressed", each.textContent === name);
  }
  find("#map").hidden = find("#map-key").hidden = name === TABLE;
  find("#map").classList.toggle("roaming", name !== THIS_TURN);
  find("#places").hidden = name !== TABLE;
}

function updateBoard() {
  if (region === TABLE) updatePlaceTable();
  else updateMap();
  if (region === THIS_TURN) frameRegion();
  updatePlace();
}

function setUpBoard() {
  if (!places.length) return;
  find("#board").hidden = false;
  find("#place").addEventListener("keydown", (key) => key.key === "Escape" && closePlace());
  fill(find("#places"), html("table", html("thead"), html("tbody")));
  if (mapWidth) {
    const choose = (name) => () => [markRegion(name), frameRegion(), updateBoard()];
    const names = [WORLD, THIS_TURN, ...regions.keys(), TABLE];
    fill(find("#regions"), names.map((name) => button("", { click: choose(name) }, name)));
    setUpMap(() => markRegion(null));
    new ResizeObserver(frameRegion).observe(find("#map"));
  }
  markRegion(region);
  watchers.push(updateBoard);
}
