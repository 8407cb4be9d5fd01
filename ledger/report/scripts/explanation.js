// How a figure comes about.

let opened;

/** A figure that opens its explanation. `why` is that, or the subject under which it is kept. */
function explained(why, text) {
  const [told, sum] = Array.isArray(why) ? lastChange(["why", why]) : [now.point, why];
  if (!sum) return html("span.figure", text);
  const click = () => openExplanation(sum, whenInWords(told));
  return button(".figure", { "aria-haspopup": "dialog", click }, text);
}

function termRows(term, depth, ruleAbove) {
  const { amount, text, event } = term;
  const rule = term.rule !== ruleAbove && term.rule;
  const cited = event
    ? [eventLink(event, `${turnName(points[pointOf(event)])}, event ${event}`), html("span", eventAt(event).source)]
    : [];
  const row = html(
    depth ? "tr.detail" : "tr",
    html("td.number", !depth && amount),
    html(
      "td",
      { css: { "--depth": depth } },
      html("p", text, depth > 0 && amount && ` (${amount})`, " ", event > 0 && flagsAt.get(event)?.map(findingTag)),
      html("p.about", cited, rule && html("abbr", { title: rules.get(rule) }, rule)),
    ),
  );
  return [row, term.details.map((detail) => termRows(detail, depth + 1, term.rule))];
}

const drawSum = (sum) => [
  sum.conclusion && html("p.conclusion", sum.conclusion),
  html(
    "table",
    html("tbody", sum.terms.map((term) => termRows(term, 0))),
    html("tfoot", html("tr", html("td.number", sum.value), html("td", `${sum.unit} in all`.trim()))),
  ),
  sum.related.map((other) => [html("h3", headline(other)), drawSum(other)]),
];

/** The page keeps a figure's reasons only from some points, and says from which. */
function whenInWords(told) {
  const point = points[told];
  const view = histories.size > 1 ? `, as ${now.view}` : "";
  const when = told ? `After event ${point.last}, in ${turnName(point)}` : "At the start";
  const since = ` The figure is the same after event ${points[now.point].last}.`;
  return `${when}${view}.${told < now.point ? since : ""}`;
}

function openExplanation(sum, when) {
  opened = { sum, when };
  fill(find("#explanation h2"), headline(sum));
  fill(find("#explanation header p"), when);
  fill(find("#explanation .sums"), drawSum(sum));
  fill(find("#copied"));
  find("#forum-text").hidden = true;
  find("#explanation").showModal();
  find("#explanation .sums").focus();
  find("#explanation .sums").scrollTop = 0;
}

async function copyExplanation() {
  const box = find("#forum-text");
  box.value = forumText(opened.sum, opened.when, find("#form").value);
  box.hidden = false;
  try {
    await navigator.clipboard.writeText(box.value);
    fill(find("#copied"), "Copied.");
  } catch {
    box.select();
    fill(find("#copied"), "The browser would not copy it. It is selected: press Ctrl+C.");
  }
}

function setUpExplanation() {
  const dialog = find("#explanation");
  find("#explanation .close").addEventListener("click", () => dialog.close());
  dialog.addEventListener("click", (click) => click.target === dialog && dialog.close());
  find("#copy").addEventListener("click", copyExplanation);
}
