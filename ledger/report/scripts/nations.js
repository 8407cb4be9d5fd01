// The nations side by side.

const figuresOf = (nation, point) => cell(["figures", nation], point) ?? [];
const figureOf = (nation, label, point) => figuresOf(nation, point).find((f) => f.label === label);

/** Each figure that is ever other than nothing, in the order of the nation that has the most. */
function figureKinds() {
  const rows = nations.flatMap((nation) => everHeld(["figures", nation]));
  const kinds = new Map();
  for (const row of rows.sort((a, b) => b.length - a.length)) {
    row.forEach(({ label, value, charted }, column) => {
      const isUsed = kinds.get(label)?.isUsed || value !== "0" || column === 0;
      kinds.set(label, { label, charted, isUsed });
    });
  }
  return [...kinds.values()].filter((kind) => kind.isUsed);
}

const figureColumns = figureKinds();

function figureCell(nation, label) {
  const figure = figureOf(nation, label);
  const before = now.point ? figureOf(nation, label, now.point - 1) : figure;
  const [value, was] = [figure?.value ?? "0", before?.value ?? "0"];
  const arrow = value === was ? "" : Number(value) > Number(was) ? ".up" : ".down";
  return html(
    `td.number${arrow}`,
    { "data-figure": label, title: arrow ? `Was ${was}` : undefined },
    figure ? explained(figure.why, value) : html("span.none", "–"),
  );
}

function updateNations() {
  const heads = figureColumns.map(({ label }) => html("th.number", { scope: "col" }, label));
  const rows = nations.map((nation) =>
    html(
      nation === points[now.point].nation ? "tr.acting" : "tr",
      { "data-nation": nation },
      html("th", { scope: "row" }, named(nation)),
      figureColumns.map(({ label }) => figureCell(nation, label)),
    ),
  );
  const head = html("thead", html("tr", html("th", { scope: "col" }, "Nation"), heads));
  fill(find("#nations .scroll"), html("table", head, html("tbody", rows)));
}
