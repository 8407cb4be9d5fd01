// Starting up.

/** Paper cannot be unfolded. */
function unfoldForPrint() {
  const folded = findAll("#verdict details:not([open])");
  for (const each of folded) each.open = true;
  addEventListener("afterprint", () => folded.forEach((each) => (each.open = false)), { once: true });
}

find("#no-scripts").remove();
find("#replay").hidden = find("#skip").hidden = false;
find("#skip").addEventListener("click", () => {
  find("#replay").scrollIntoView();
  find("#strip").focus({ preventScroll: true });
});
addEventListener("beforeprint", unfoldForPrint);
setUpAddress();
setUpTimeline();
setUpBoard();
setUpCharts();
setUpExplanation();
watchers.push(updateNations, updatePictures, updateChanges, updateEvents);
followAddress();
