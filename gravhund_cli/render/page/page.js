"use strict";
// Steps through frames that the engine made. There are no rules in here.

const PLAY_INTERVAL = 2200;
const { poses, frames, chances } = JSON.parse(document.getElementById("game").textContent);
const last = frames.length - 1;
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const [board, slider, caption, playButton] = [".board", "#slider", "#caption", "#play"].map(one);
const chapters = all("article");
const standings = all(".standings [data-colour]");
const dogs = standings.map((_, seat) => all(`.dog[data-seat="${seat}"]`));
let current = 0;
let timer = null;

function placeDogs(roll) {
  frames[roll].forEach((index, seat) => {
    const { x, front, hind, pieces, opacity, text } = poses[index];
    for (const dog of dogs[seat]) {
      dog.style.transform = `translate(${x}px)`;
      dog.setAttribute("opacity", opacity);
      dog.firstElementChild.setAttribute("href", `#dog-${pieces}`);
    }
    const row = standings[seat];
    Object.assign(row.dataset, { front, hind, pieces });
    row.querySelector(".pose").textContent = text;
    row.classList.toggle("moving", row.dataset.colour === chapters[roll].dataset.player);
  });
}

// Scrolls a pane of the page, and never the page itself.
function centre(pane, element) {
  const [outer, inner] = [pane.getBoundingClientRect(), element.getBoundingClientRect()];
  pane.scrollTop += inner.top - outer.top - Math.max(0, (outer.height - inner.height) / 2);
}

function follow(roll) {
  chapters[current].removeAttribute("aria-current");
  chapters[roll].setAttribute("aria-current", "step");
  centre(one(".chapters"), chapters[roll]);
  const told = chapters[roll].querySelectorAll(".story-text, .ruling-text");
  caption.textContent = [...told].map((paragraph) => paragraph.textContent).join(" ");
  const seat = Math.max(0, standings.findIndex((row) => row.classList.contains("moving")));
  const { x } = poses[frames[roll][seat]];
  centre(board, all(".tile").find((tile) => x < Number(tile.dataset.to)));
}

function showChances(roll) {
  const chart = one("#chart");
  if (!chart) return;
  one("#cursor").setAttribute("transform", `translate(${chart.viewBox.baseVal.width * roll / last})`);
  all(".chance").forEach((chance, seat) => { chance.textContent = chances[roll][seat]; });
}

function show(wanted) {
  const roll = Math.min(Math.max(wanted, 0), last);
  placeDogs(roll);
  follow(roll);
  showChances(roll);
  current = roll;
  slider.value = roll;
  one("#counter").textContent = one("#counter").dataset.pattern.replace("#", roll);
  for (const button of all("#first, #previous")) button.setAttribute("aria-disabled", roll === 0);
  for (const button of all("#next, #last")) button.setAttribute("aria-disabled", roll === last);
}

function pause() {
  clearInterval(timer);
  timer = null;
  playButton.textContent = playButton.dataset.play;
}

function showAndLink(roll) {
  show(roll);
  try {
    history.replaceState(null, "", `#roll-${current}`);
  } catch {
    // Some browsers refuse when it happens often. The page works without the link.
  }
}

function goTo(roll) {
  pause();
  showAndLink(roll);
}

function play() {
  const step = () => {
    showAndLink(current === last ? 0 : current + 1);
    if (current === last) pause();
  };
  playButton.textContent = playButton.dataset.pause;
  timer = setInterval(step, PLAY_INTERVAL);
  step();
}

const linkedRoll = (link) => Number(/\d+$/.exec(link)?.[0] ?? 0);
const moves = { first: () => 0, previous: () => current - 1, next: () => current + 1, last: () => last };
const keys = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };

for (const [id, target] of Object.entries(moves)) one(`#${id}`).onclick = () => goTo(target());
playButton.onclick = () => (timer ? pause() : play());
slider.oninput = () => goTo(Number(slider.value));
one("#chart")?.addEventListener("click", (event) => {
  const { left, width } = event.currentTarget.getBoundingClientRect();
  goTo(Math.round(last * (event.clientX - left) / width));
});
one(".chapters").onclick = (event) => {
  const chapter = event.target.closest("article");
  if (!chapter || !getSelection().isCollapsed) return;
  event.preventDefault();
  goTo(linkedRoll(chapter.id));
};
one(".jump")?.addEventListener("click", (event) => {
  event.preventDefault();
  goTo(linkedRoll(event.currentTarget.hash));
  one(".race").scrollIntoView();
});
addEventListener("keydown", (event) => {
  if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  goTo(moves[keys[event.key]]());
});
addEventListener("hashchange", () => { goTo(linkedRoll(location.hash)); scrollTo(0, 0); });
addEventListener("beforeprint", () => { document.body.classList.remove("moves"); placeDogs(last); showChances(last); });
addEventListener("afterprint", () => { document.body.classList.add("moves"); show(current); });
// A link's anchor would scroll the board out of sight.
addEventListener("load", () => requestAnimationFrame(() => {
  if (location.hash) scrollTo(0, 0);
  document.body.classList.add("moves");
}));

document.body.classList.add("live");
one(".controls").hidden = caption.hidden = false;
show(linkedRoll(location.hash));
