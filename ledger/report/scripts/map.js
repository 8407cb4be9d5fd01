// The schematic map: a node for each place, with the turn's moves and battles over it.

const places = (story.board?.places ?? []).map((place) => ({ ...place, name: pooled(place.name) }));
const placeNamed = new Map(places.map((place) => [place.name, place]));
const [mapWidth, mapHeight] = story.board?.size ?? [];
const NODE_RADIUS = 15;
const NAMES_FROM_SCALE = 0.95;
const camera = { x: mapWidth / 2, y: mapHeight / 2, width: mapWidth };
const mapNodes = new Map();

/** The line between two places. Across the date line it is two, each running off its edge. */
function linesBetween({ at: [x1, y1] }, { at: [x2, y2] }) {
  if (Math.abs(x1 - x2) < mapWidth / 2) return [[x1, y1, x2, y2]];
  const shift = Math.sign(x1 - x2) * mapWidth;
  return [[x1, y1, x2 + shift, y2], [x1 - shift, y1, x2, y2]];
}

const pathOf = (lines) => lines.map(([x1, y1, x2, y2]) => `M${x1} ${y1}L${x2} ${y2}`).join("");

function borders(seas) {
  const pairs = places.flatMap((place, index) =>
    place.neighbours.filter((other) => other > index).map((other) => [place, places[other]]),
  );
  return pathOf(pairs.filter(([a, b]) => a.sea + b.sea === seas).flatMap((p) => linesBetween(...p)));
}

/** Continents are only the land's own borders, thickened, with the small gaps between them filled. */
function landmass() {
  const ashore = (place) => place.neighbours.map((n) => places[n]).filter((other) => !other.sea);
  const shapes = [`M${story.board.desert.join("L")}Z`];
  for (const place of places.filter((each) => !each.sea)) {
    shapes.push(`M${place.at}h0`);
    for (const a of ashore(place)) {
      for (const b of ashore(place)) {
        const [[x, y], [ax, ay], [bx, by]] = [place.at, a.at, b.at];
        const isClockwise = (ax - x) * (by - y) > (ay - y) * (bx - x);
        const closes = ashore(a).some((c) => c === b || (c !== place && ashore(b).includes(c)));
        if (isClockwise && closes) shapes.push(`M${place.at}L${a.at}L${b.at}Z`);
      }
    }
  }
  return shapes.join("") + borders(0);
}

function nameLines(name) {
  const lines = [];
  for (const word of name.split(" ")) {
    if (lines.length && lines.at(-1).length + word.length < 10) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines.map((line, n) => svg("tspan", { x: 0, dy: n ? "0.95em" : 0 }, line));
}

const standingAt = (place, ...parts) =>
  svg("g", { transform: `translate(${place.at})` }, svg("g.upright", parts));

function drawNode(place, state) {
  const fleet = place.sea && state.forces[0]?.owner;
  const holder = place.sea ? fleet : state.owner;
  const { letters, colour } = holder ? badgeOf(holder) : { letters: "", colour: "pale" };
  const r = NODE_RADIUS;
  const zone = place.sea && place.name.replace(" Sea Zone", "");
  const shapes = place.sea
    ? [
        svg(fleet ? "rect.body" : "rect.open", { x: -r, y: -11, width: 2 * r, height: 22, rx: 4 }),
        fleet && state.forces.length > 1 && svg("path.shared", { d: `M${4 - r} 15h${2 * r - 8}` }),
      ]
    : [
        place.capital && svg("circle.capital", { r: r + 4 }),
        svg(place.impassable ? "circle.barred" : "circle.body", { r: place.impassable ? 8 : r }),
      ];
  return svg(
    `g.node.${colour}`,
    { "data-place": place.name },
    svg("title", place.name, holder && ` (${holder})`),
    shapes,
    !place.impassable && svg(holder ? "text.letters" : "text.zone", letters || zone),
    state.markers.length > 0 && svg("path.marker", { d: "M13 5l7 7-7 7-7-7z" }),
    state.size > 0 && svg("text.size.detail", { x: r + 5, y: -10 }, state.size),
    (!place.sea || fleet) && svg("text.name.detail", { y: r + 12 }, nameLines(zone || place.name)),
  );
}

function drawRoute({ places: route, hostile }) {
  const known = route.map((name) => placeNamed.get(name)).filter(Boolean);
  const lines = known.slice(1).flatMap((place, n) => linesBetween(known[n], place));
  if (!lines.length) return null;
  const look = hostile ? ".hostile" : "";
  const [x1, y1, x2, y2] = lines.at(-1);
  const angle = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  const head = svg(`path.head${look}`, { d: "M-16 0l-14-7v14z", transform: `rotate(${angle})` });
  return [svg(`path.route${look}`, { d: pathOf(lines) }), standingAt(known.at(-1), head)];
}

function burst() {
  const corners = Array.from({ length: 24 }, (_, n) => {
    const [angle, r] = [(n * Math.PI) / 12, n % 2 ? 19 : 28];
    return [r * Math.cos(angle), r * Math.sin(angle)];
  });
  return svg("polygon.battle", { points: corners.join(" ") });
}

function aim({ x, y, width }) {
  const frame = find("#map > svg");
  const shown = frame.getBoundingClientRect();
  if (!shown.width) return;
  const shape = shown.height / shown.width;
  const across = clamp(width, Math.min(shown.width / 3, 260), Math.max(mapWidth, mapHeight / shape));
  const within = (centre, seen, whole) =>
    seen >= whole ? whole / 2 : clamp(centre, seen / 2, whole - seen / 2);
  camera.width = across;
  camera.x = within(x, across, mapWidth);
  camera.y = within(y, across * shape, mapHeight);
  const box = [camera.x - across / 2, camera.y - (across * shape) / 2, across, across * shape];
  const scale = shown.width / across;
  frame.setAttribute("viewBox", box.join(" "));
  frame.classList.toggle("near", scale >= NAMES_FROM_SCALE);
  frame.classList.toggle("whole", across >= mapWidth);
  frame.style.setProperty("--node", scale >= NAMES_FROM_SCALE ? Math.min(0.55 + scale / 10, 0.85) / scale : 1);
}

function aimAt([left, top, right, bottom]) {
  const { width, height } = find("#map > svg").getBoundingClientRect();
  const across = Math.max(right - left, ((bottom - top) * width) / height);
  aim({ x: (left + right) / 2, y: (top + bottom) / 2, width: across });
}

/** The box around the turn's moves and battles, or failing those the acting nation's land. */
function boxOfTurn() {
  const { routes, battles } = cell(["action"], turnSoFar().at(-1));
  const nation = points[now.point].nation;
  let seen = [...routes.flatMap((route) => route.places), ...battles].map((n) => placeNamed.get(n));
  if (!seen.length && nation) seen = places.filter((p) => cell(["place", p.name]).owner === nation);
  seen = seen.filter(Boolean);
  if (!seen.length) return [0, 0, mapWidth, mapHeight];
  const [xs, ys] = [0, 1].map((axis) => seen.map((place) => place.at[axis]));
  return [Math.min(...xs) - 60, Math.min(...ys) - 60, Math.max(...xs) + 60, Math.max(...ys) + 60];
}

function updateMap() {
  for (const place of places) {
    const [node, state] = [mapNodes.get(place), cell(["place", place.name])];
    if (node.state !== state) fill(node.holder, drawNode(place, (node.state = state)));
  }
  const { routes, battles, captures } = cell(["action"]);
  const around = (names, shape) =>
    names.map((name) => placeNamed.has(name) && standingAt(placeNamed.get(name), shape()));
  fill(
    find("#map .action"),
    around(battles, burst),
    routes.map(drawRoute),
    around(captures, () => svg("path.taken", { d: "M-9-10v-26l18 6-18 6" })),
    around([now.place], () => svg("circle.picked", { r: 25 })),
  );
}

function letDrag(frame, onMoved) {
  let grip = null;
  frame.addEventListener("pointerdown", (press) => {
    grip = { ...camera, fromX: press.clientX, fromY: press.clientY, hasMoved: false };
  });
  frame.addEventListener("pointermove", (move) => {
    if (!grip || !move.buttons) return;
    const [dx, dy] = [move.clientX - grip.fromX, move.clientY - grip.fromY];
    if (!(grip.hasMoved ||= Math.hypot(dx, dy) > 5)) return;
    const scale = frame.getBoundingClientRect().width / grip.width;
    aim({ x: grip.x - dx / scale, y: grip.y - dy / scale, width: grip.width });
    onMoved();
  });
  frame.addEventListener("click", (click) => {
    const place = click.target.closest("[data-place]")?.dataset.place ?? null;
    if (!grip?.hasMoved) go({ place });
  });
}

function drawMapKey() {
  const sample = (...parts) => svg("svg", { viewBox: "-30 -30 60 60", "aria-hidden": true }, parts);
  const entries = [
    [sample(svg("path.route.hostile", { d: "M-30 0h60" })), "combat move"],
    [sample(svg("path.route", { d: "M-30 0h60" })), "other move"],
    [sample(burst()), "battle"],
    [sample(svg("path.taken", { d: "M-14 26v-52l36 13-36 13" })), "taken"],
    [sample(svg("circle.capital", { r: 24 }), svg("circle.barred", { r: 15 })), "capital"],
    [sample(svg("rect.barred", { x: -24, y: -17, width: 48, height: 34, rx: 6 })), "fleet"],
  ];
  const states = places.flatMap(({ name }) => everHeld(["place", name]));
  const markers = new Set(states.flatMap((state) => state.markers.map(([marker]) => spaced(marker))));
  const diamond = sample(svg("path.marker", { d: "M0-22l22 22-22 22-22-22z" }));
  if (markers.size) entries.push([diamond, [...markers].join(" or ")]);
  const bystanders = [...badges.keys()].filter((nation) => !nations.includes(nation));
  fill(find("#map-key"), entries.map((entry) => html("span", entry)), bystanders.map(named));
}

function setUpMap(onMoved) {
  const nodes = places.map((place) => {
    const node = standingAt(place);
    mapNodes.set(place, { holder: node.firstChild });
    return node;
  });
  const frame = svg(
    "svg",
    { role: "img", "aria-label": "A schematic map. The table has the same facts." },
    svg("path.land", { d: landmass() }),
    svg("path.water", { d: borders(2) + places.map((p) => (p.sea ? `M${p.at}h0` : "")).join("") }),
    ["inland", "coast", "lane"].map((kind, seas) => svg(`path.${kind}`, { d: borders(seas) })),
    svg("g.action"),
    nodes,
  );
  find("#map").prepend(frame);
  letDrag(frame, onMoved);
  for (const each of findAll("[data-zoom]")) {
    each.addEventListener("click", () => {
      aim({ ...camera, width: camera.width / Number(each.dataset.zoom) });
      onMoved();
    });
  }
  drawMapKey();
}
