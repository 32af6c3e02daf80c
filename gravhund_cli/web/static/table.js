// Draws the view that the server sent. It decides nothing about the game.

const FIELDS_IN_VIEW = 13;
const BOARD_SIZES = ["full", "slim", "least"];

const view = () => one("#view");
const overflows = (element) => element.scrollHeight > element.clientHeight + 1;

// Gives the board the most room that the words and the choices can spare.
function frame() {
  // After a mend the dogs must be put right by the board, and the words begin with how.
  for (const size of BOARD_SIZES.slice(0, "afterAMend" in view().dataset ? 2 : 3)) {
    view().dataset.board = size;
    if (!all(".said, .asks-choice .answers").some(overflows)) break;
  }
  frameBoard(one(".board"), Math.max(FIELDS_IN_VIEW * CELL, Number(one(".board").dataset.spread)));
}

// Slides each dog from where it stood, so that a child can see who moved.
function slideFrom(old) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const lane of all(".lane")) {
    const was = all(".lane", old).find((each) => each.dataset.colour === lane.dataset.colour);
    if (!was) continue;
    const at = (element) => `translate(${Number(element.dataset.x)}px)`;
    const timing = { duration: 500, easing: "ease-in-out" };
    one(".dog", lane).animate({ transform: [at(was), at(lane)] }, timing);
    one(".track", lane).animate({ transform: [was, lane].map((each) => one(".track", each).style.transform) }, timing);
  }
}

// Puts a fresh view in place of the old, and gives any dialog that stayed open.
function render(fresh, keepsDialog) {
  const old = view();
  const open = one("dialog[open]");
  const kept = keepsDialog && !one("#asked", fresh) && open;
  if (kept) {
    one("[data-follows]", kept)?.replaceWith(one("[data-follows]", fresh));
    one(`#${kept.id}`, fresh)?.remove();
  }
  const before = old.cloneNode(false);
  before.append(...[...old.children].filter((child) => child !== kept));
  old.prepend(...fresh.children);
  delete old.dataset.afterAMend;
  Object.assign(old.dataset, fresh.dataset);
  frame();
  slideFrom(before);
  one("#spoken").textContent = all(".said p, h1").map((each) => each.textContent).join(" ");
  showSwitch();
  if (!kept) readAloud();
  return kept;
}

// A form that unfolds at the foot of the menu would have its button out of sight.
addEventListener("toggle", ({ target }) => { if (target.open && target.matches("details")) target.scrollIntoView({ block: "nearest" }); }, true);
addEventListener("resize", frame);
frame();
showSwitch();
readAloud();
