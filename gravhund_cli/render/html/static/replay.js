// Steps through frames that the engine made. There are no rules in here.

const MILLISECONDS = { toLook: 1200, aWord: 380 };
const CAPTION_PIXELS = { most: 21, least: 11 };
const NO_SUCH_ROLL = -Infinity;
const { poses, frames, chances } = JSON.parse(one("#game").textContent);
const last = frames.length - 1;
const [board, slider, caption, playButton] = [".board", "#slider", "#caption", "#play"].map((s) => one(s));
const chapters = all("article");
const [readStory, readTale] = all("#read-story, #read-tale");
const banner = one(".alarm");
let current = 0;
let timer = null;
let isPlaying = false;
let isLinkMissing = false;

const isOn = (button) => button.getAttribute("aria-pressed") === "true";
const turn = (button, on) => button.setAttribute("aria-pressed", on);
const textsOf = (selector, root) => all(selector, root).map((each) => each.textContent);

function placeDogs(index) {
  all(".lane").forEach((lane, seat) => {
    const { x, name, stands, in_brief, ...measures } = poses[frames[index][seat]];
    Object.assign(lane.dataset, measures);
    one(".dog", lane).style.transform = `translate(${x}px)`;
    one(".dog use", lane).setAttribute("href", `#dog-${measures.pieces}`);
    for (const [part, text] of Object.entries({ name, stands, in_brief })) one(`.${part}`, lane).textContent = text;
    lane.classList.toggle("moving", lane.dataset.colour === chapters[index].dataset.player);
  });
}

function fitCaption() {
  for (let size = CAPTION_PIXELS.most; size >= CAPTION_PIXELS.least; size--) {
    caption.style.setProperty("--size", `${Math.min(size, 8 + caption.clientWidth / 36)}px`);
    if (caption.scrollHeight <= caption.clientHeight) return;
  }
}

function tell(index) {
  const chapter = chapters[index];
  chapters[current].removeAttribute("aria-current");
  chapter.setAttribute("aria-current", "step");
  chapters.forEach((each, at) => each.classList.toggle("ahead", at > index));
  const pane = one(".chapters"); // it is scrolled, and never the page itself
  pane.scrollTop = chapter.offsetTop - Math.max(0, (pane.clientHeight - chapter.offsetHeight) / 2);
  const remarks = all(".remark", chapter).map(({ className, textContent }) =>
    Object.assign(document.createElement("span"), { className, textContent }));
  if (isLinkMissing) remarks.unshift(Object.assign(document.createElement("span"), { className: "remark warning", textContent: caption.dataset.missing }));
  caption.replaceChildren(textsOf(".told", chapter).join(" "), ...remarks);
  caption.scrollTop = 0;
  fitCaption();
  for (const label of all("#counter, #when")) label.textContent = one("a", chapter).textContent;
  slider.setAttribute("aria-valuetext", one("a", chapter).textContent);
}

function showChances(index, isWhole = document.body.classList.contains("revealed")) {
  all(".chance").forEach((chance, runner) => { chance.textContent = chances[runner][index]; });
  if (!one("#chart")) return;
  const { width } = one("#chart").viewBox.baseVal;
  one("#cursor").setAttribute("transform", `translate(${width * index / last})`);
  one("#so-far rect").setAttribute("width", 12 + (isWhole ? width : width * index / last));
}

function show(wanted) {
  const index = clamp(wanted, 0, last);
  if (index === last) document.body.classList.add("revealed");
  placeDogs(index);
  frameBoard(board);
  tell(index);
  showChances(index);
  slider.value = current = index;
  for (const button of all("#first, #previous")) button.setAttribute("aria-disabled", index === 0);
  for (const button of all("#next, #last")) button.setAttribute("aria-disabled", index === last);
}

function pause() {
  clearTimeout(timer);
  hush();
  turn(readTale, false);
  isPlaying = false;
  playButton.textContent = playButton.dataset.play;
}

// Reads the current chapter aloud, and plays on when it has been heard.
function readChapter() {
  speak([textsOf(".told, .remark", chapters[current]).join(" ")], {
    rate: Math.sqrt(Number(one("#speed").value)), // a voice cannot hurry as much as the eye
    onDone: () => { if (isPlaying) timer = setTimeout(() => play(current + 1), MILLISECONDS.toLook); },
    onFailure: () => { turn(readStory, false); pause(); },
  });
}

function goTo(index) {
  pause();
  isLinkMissing = index === NO_SUCH_ROLL;
  show(index);
  if (isOn(readStory)) readChapter();
  try {
    history.replaceState(null, "", `#${chapters[current].id}`);
  } catch {
    // Some browsers refuse when it happens often. The page works without the link.
  }
}

function play(index) {
  goTo(index);
  if (current === last) return;
  isPlaying = true;
  playButton.textContent = playButton.dataset.pause;
  if (isOn(readStory)) return;
  const words = caption.textContent.split(" ").length;
  const time = (MILLISECONDS.toLook + words * MILLISECONDS.aWord) / Number(one("#speed").value);
  timer = setTimeout(() => play(current + 1), time);
}

async function copyLink({ currentTarget: button }) {
  const link = `${location.href.split("#")[0]}#${chapters[current].id}`;
  const caveat = location.protocol === "file:" ? ` ${button.dataset.file}` : "";
  try {
    await navigator.clipboard.writeText(link);
    one("#copied").textContent = button.dataset.done + caveat;
  } catch {
    one("#copied").textContent = `${button.dataset.failed} ${link}${caveat}`;
  }
}

// Gives the race what the screen has left under the banner's heading.
function fitStage() {
  const taken = banner ? one("summary", banner).offsetHeight : 0;
  document.body.style.setProperty("--room", `${document.documentElement.clientHeight - taken}px`);
  show(current);
}

function linked(hash) {
  const index = chapters.findIndex((chapter) => `#${chapter.id}` === (hash || "#roll-0"));
  return index < 0 ? NO_SUCH_ROLL : index;
}

const moves = { first: () => 0, previous: () => current - 1, next: () => current + 1, last: () => last };
const keys = { ArrowLeft: "previous", ArrowRight: "next" };
const toTheStage = () => one(".stage").scrollIntoView({ block: "nearest" });

for (const [id, target] of Object.entries(moves)) one(`#${id}`).onclick = () => goTo(target());
playButton.onclick = () => {
  toTheStage();
  if (isPlaying) pause();
  else play(current === last ? 0 : current + 1);
};
readStory.onclick = () => {
  turn(readStory, !isOn(readStory));
  if (isOn(readStory)) play(current);
  else pause();
};
readTale.onclick = () => {
  const wasOn = isOn(readTale);
  pause();
  if (wasOn) return;
  turn(readTale, true);
  speak(textsOf(".tale h3, .tale p"), { onDone: pause, onFailure: pause });
};
one(".tale details").ontoggle = ({ target }) => { if (!target.open && isOn(readTale)) pause(); };
one("#reveal").onclick = () => goTo(last);
one("#more").onclick = () => one(".about").scrollIntoView();
one("#copy").onclick = copyLink;
slider.oninput = () => goTo(Number(slider.value));
// Home and End scroll the page from the slider too, where End would give the winner away.
slider.onkeydown = (event) => {
  if (!["Home", "End"].includes(event.key)) return;
  event.preventDefault();
  scrollTo(0, event.key === "End" ? document.body.scrollHeight : 0);
};
one("#chart")?.addEventListener("click", (event) => {
  const { left, width } = event.currentTarget.getBoundingClientRect();
  goTo(Math.round(last * (event.clientX - left) / width));
});
one(".chapters").onclick = (event) => {
  const chapter = event.target.closest("article");
  if (!chapter || !getSelection().isCollapsed) return;
  event.preventDefault();
  goTo(chapters.indexOf(chapter));
};
for (const link of all(".jump")) {
  link.onclick = (event) => {
    event.preventDefault();
    history.replaceState({ jump: all(".jump").indexOf(link) }, ""); // so that Back returns here
    history.pushState(null, "", link.hash);
    goTo(linked(link.hash));
    toTheStage();
  };
}
addEventListener("keydown", (event) => {
  if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey || event.target.matches("select")) return;
  event.preventDefault();
  goTo(moves[keys[event.key]]());
});
addEventListener("popstate", ({ state }) => {
  goTo(linked(location.hash));
  // The browser scrolls first, to where the page may no longer be the same.
  setTimeout(() => (state ? all(".jump")[state.jump].scrollIntoView({ block: "center" }) : scrollTo(0, 0)));
});
addEventListener("resize", fitStage);
addEventListener("beforeprint", () => {
  const [left, right] = numbers(board, "left", "right");
  document.body.classList.remove("moves");
  placeDogs(last);
  showChances(last, true);
  for (const label of all("#when")) label.textContent = one("a", chapters[last]).textContent;
  for (const strip of all(".strip")) strip.setAttribute("viewBox", `${left} ${TOP} ${right - left} ${HEIGHT}`);
  for (const track of all(".track")) track.style.transform = "";
});
addEventListener("afterprint", () => { show(current); document.body.classList.add("moves"); });
// A link's anchor would scroll the board out of sight.
addEventListener("load", () => requestAnimationFrame(() => {
  if (location.hash) scrollTo(0, 0);
  document.body.classList.add("moves");
}));

for (const element of all("[hidden]")) element.hidden = false;
isLinkMissing = linked(location.hash) === NO_SUCH_ROLL;
current = Math.max(0, linked(location.hash));
fitStage();
// The errors are listed further down too, so they are folded away where they would push the race out.
if (banner && one(".stage").getBoundingClientRect().bottom > innerHeight) one("details", banner).open = false;
