// What is being looked at, and its link. Links name events, so they hold as a campaign grows.

const now = { point: points.length - 1, view: "corrected", event: null, place: null };
const watchers = [];
let pendingAddress;

function address() {
  const parts = new URLSearchParams();
  if (now.event === null) parts.set("at", points[now.point].last);
  else parts.set("event", now.event);
  if (now.view !== "corrected") parts.set("view", now.view);
  if (now.place) parts.set("place", now.place);
  return `#${parts}`;
}

function show(changes) {
  Object.assign(now, changes);
  keepingFocus(() => watchers.forEach((watcher) => watcher()));
}

function go(changes) {
  show("point" in changes ? { event: null, ...changes } : changes);
  // Browsers limit how often the address may change, and a held key would pass the limit.
  clearTimeout(pendingAddress);
  pendingAddress = setTimeout(() => history.replaceState(null, "", address()), 150);
}

function readAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  if (location.hash.length < 2) return {};
  const wanted = parts.get("event") ?? parts.get("at") ?? "";
  const event = /^\d+$/.test(wanted) ? Math.min(Number(wanted), lastEvent) : lastEvent;
  return {
    point: pointOf(event),
    event: parts.has("event") ? event : null,
    view: histories.has(parts.get("view")) ? parts.get("view") : "corrected",
    place: parts.get("place"),
  };
}

function followAddress() {
  clearTimeout(pendingAddress);
  const wanted = readAddress();
  show(wanted);
  if (!("point" in wanted)) return;
  find("#replay").scrollIntoView();
  find("#events .chosen")?.scrollIntoView({ block: "nearest" });
  find("#events .chosen > a")?.focus({ preventScroll: true });
}

const eventLink = (event, ...children) => html("a", { href: `#event=${event}` }, ...children);

function setUpAddress() {
  addEventListener("hashchange", followAddress);
  document.addEventListener("click", (click) => {
    const link = click.target.closest("a[href^='#event=']");
    if (!link || click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    find("#explanation").close();
    history.pushState(null, "", link.hash + (now.view === "corrected" ? "" : `&view=${now.view}`));
    followAddress();
  });
}
