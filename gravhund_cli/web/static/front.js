// The new-game form: it offers the chosen board's colours, shows the rules that will hold, and is
// as it was left after Back.
"use strict";
const newGame = document.getElementById("new-game");
const control = (name) => newGame.elements.namedItem(name);
const lastColours = new Map([...newGame.querySelectorAll(".seat")].map((seat) =>
  [seat.querySelector("input").defaultValue.toLowerCase(), seat.querySelector("[selected]")?.value]));

// The value and the name of each colour on the chosen board.
function chosenColours() {
  const board = newGame.querySelector("[name=board]:checked");
  if (!board) return null;
  const typed = control("colours").value.trim().toLowerCase().replace(/ og | and |;/g, ",");
  if (board.value === "own" && typed) {
    const colours = typed.split(typed.includes(",") ? "," : " ").map((colour) => colour.trim());
    return colours.filter(Boolean).map((colour) => [colour, colour]);
  }
  const names = board.dataset.colourNames.split(",");
  return board.dataset.colours.split(",").map((colour, index) => [colour, names[index]]);
}

function offerColours(colours) {
  for (const select of newGame.querySelectorAll(".seat select")) {
    const chosen = select.value;
    select.length = 1;
    for (const [colour, name] of colours) select.add(new Option(name, colour, false, colour === chosen));
  }
}

// Brings the rest of the form in line with what is chosen and typed.
function followChoices(event) {
  const colours = chosenColours();
  if (colours && !event?.target.matches(".seat select")) offerColours(colours);
  for (const label of newGame.querySelectorAll("[data-name-in]")) {
    const name = control(label.dataset.nameIn);
    label.textContent = name.value || name.placeholder;
  }
}

// Somebody who is typed into another row than last time brings their colour along.
function followPlayer({ target }) {
  if (!target.matches(".seat [name^=name]") || !target.value) return;
  const names = [...newGame.querySelectorAll(".seat [name^=name]")];
  const selects = [...newGame.querySelectorAll(".seat select")];
  const colour = lastColours.get(target.value.trim().toLowerCase());
  const own = selects[names.indexOf(target)];
  if (![...own.options].some((option) => option.value === colour)) return;
  for (const other of selects) if (other.value === colour) other.value = own.value;
  own.value = colour;
}

// Asks which house rules and handicaps these players would get. Only the latest answer counts.
let latestAsked = 0;
async function showTerms() {
  const terms = document.getElementById("terms");
  const address = new URL(terms.dataset.from, location);
  for (const [name, value] of new FormData(newGame)) address.searchParams.set(name, value);
  const asked = ++latestAsked;
  const said = await fetch(address).then((answer) => (answer.ok ? answer.text() : ""), () => "");
  if (asked === latestAsked) terms.textContent = said;
}

// The form's id comes back too, and by that the server knows the game that it has started.
function restore(values) {
  // If the board has gone from the list, none is chosen in its place.
  for (const board of newGame.querySelectorAll("[name=board]")) board.checked = false;
  for (const [name, value] of Object.entries(values)) {
    control(name).value = value;
    followChoices();
  }
  showTerms();
}

newGame.addEventListener("input", followPlayer);
newGame.addEventListener("input", followChoices);
newGame.addEventListener("input", showTerms);
newGame.addEventListener("submit", () => {
  history.replaceState(Object.fromEntries(new FormData(newGame)), "");
});
const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
if (cameBack && history.state) restore(history.state);
followChoices();
// A fold never hides something that will count.
for (const fold of newGame.querySelectorAll("details")) {
  const inputs = [...fold.querySelectorAll("input")];
  fold.open = inputs.some((input) => (input.type === "radio" ? input.checked : input.value));
}
