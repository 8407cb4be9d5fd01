// The rule sets' own pictures: tracks, trees, lists of needs, and tables.

const NUMBER = /^[-+]?\$?[0-9][0-9,.]*%?$/;
const STATUS_WORDS = { owned: "owned", open: "open next", locked: "locked" };
const pickedNation = new Map();

function drawTrack({ label, points: held, thresholds, remark, why }) {
  const end = Math.max(thresholds.at(-1)?.points ?? 1, held, 1);
  const along = (value) => `${clamp(value / end, 0, 1) * 100}%`;
  const next = thresholds.find((each) => !each.reached);
  const reached = thresholds.findLast((each) => each.reached);
  const notch = (each) =>
    html("span.notch", { title: `${each.label} at ${each.points}`, css: { left: along(each.points) } });
  const standing = present([reached && `✓ ${reached.label}`, remark]).join(", ");
  return html(
    "div.track",
    html("p", html("span", label.length > 3 ? capitalised(label) : label.toUpperCase()), explained(why, String(held))),
    html("div.bar", html("span.held", { css: { width: along(held) } }), thresholds.map(notch)),
    html("p.hint", html("span", standing), next && html("span", `${next.label} at ${next.points}`)),
  );
}

function drawTree({ label, tiers }) {
  const advance = ({ name, status }) =>
    html(`li.${status}`, name, html("span.unseen", ` (${STATUS_WORDS[status]})`));
  const tier = (advances, n) => html("ul", { "data-tier": n + 1 }, advances.map(advance));
  return html("div.tree", html("h4", label), tiers.map(tier));
}

const drawNeed = ({ label, met, remark }) =>
  html(
    met ? "p.need.met" : "p.need",
    html("span", capitalised(label), html("span.unseen", met ? " (has)" : " (lacks)")),
    html("span.hint", remark),
  );

function drawListing({ label, columns, rows, summed }, title) {
  const kept = columns.map((_, i) => i).filter((i) => rows.some((row) => row[i]));
  const isNumber = (n) => rows.every((row) => !row[kept[n]] || NUMBER.test(row[kept[n]]));
  const cut = (row) => kept.map((i) => row[i]);
  return html(
    summed ? "div.listing.summed" : "div.listing",
    label !== title && html("h4", label),
    html("div.scroll", table(cut(columns), rows.map(cut), isNumber)),
  );
}

const PARTS = { Track: drawTrack, Tree: drawTree, Need: drawNeed, Listing: drawListing };

/** Small pictures stand side by side. Large ones take turns, and follow the acting nation. */
function drawGallery(title, shown) {
  const has = (shape) => shown.some(({ picture }) => picture.parts.some((p) => p.shape === shape));
  const isLarge = has("Tree") || has("Listing");
  const owners = shown.map(({ nation }) => nation);
  const wanted = [pickedNation.get(title), points[now.point].nation, owners[0]];
  const picked = wanted.find((nation) => owners.includes(nation));
  const tab = (nation) => {
    const click = () => {
      pickedNation.set(title, nation === pickedNation.get(title) ? null : nation);
      keepingFocus(updatePictures);
    };
    return button(".chip", { "aria-pressed": nation === picked, click }, named(nation));
  };
  const drawn = shown.map(({ nation, picture }) =>
    html(
      `article.${badgeOf(nation).colour}${isLarge && nation !== picked ? ".waiting" : ""}`,
      { "data-nation": nation },
      html("h3", named(nation)),
      picture.parts.map((part) => PARTS[part.shape](part, title)),
    ),
  );
  const key = Object.entries(STATUS_WORDS).map(([status, words]) => html(`li.${status}`, words));
  return html(
    `section.card.gallery.${isLarge ? "large" : "small"}`,
    { "aria-label": title },
    html("header", html("h2", title), isLarge && html("div.chips", owners.map(tab))),
    html("div.articles", drawn),
    has("Tree") && html("div.tree.key", { "aria-hidden": true }, html("ul", key)),
  );
}

function updatePictures() {
  const shown = nations.flatMap((nation) =>
    (cell(["pictures", nation]) ?? []).map((picture) => ({ nation, picture })),
  );
  const galleries = [...groupBy(shown, ({ picture }) => picture.title)];
  fill(find("#pictures"), galleries.map((each) => drawGallery(...each)));
}
