// Sends taps, and shows what the server answers. It decides nothing about the game.

// A second tap that comes sooner than `settle` was meant for the screen that has just gone.
const MILLISECONDS = { follow: 800, settle: 450, patience: 8000, press: 1000, click: 60 };
const STALE = 409;
const main = one("main");
const connection = one("#connection");
const notices = { tap: "", server: "" };
const unanswered = []; // a tap is sent until it is answered, and the server takes it only once
let pressed = null;
let wakeLock = null;
let pressedUntil = 0;
let latestRequest = 0;
let settling = null;
let isFollowing = false;
let isLeaving = false;
let hasOldMenu = false;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
// Another page's styles would breach this one's policy.
const parsed = (html, selector) => one(selector, new DOMParser().parseFromString(html.split("</head>").pop(), "text/html"));
const noticeOf = (kind, taps) => connection.dataset[kind].replace("…", () => taps.map((tap) => tap.name).join(", "));

// A form that stays open takes taps in a row, so its buttons are never busy.
function setBusy(isBusy) {
  for (const button of all("form:not([method]):not([data-stays-open]) button:not([type])")) button.disabled = isBusy;
}

function settle(milliseconds, focused) {
  setBusy(true);
  clearTimeout(settling);
  settling = setTimeout(() => {
    setBusy(unanswered.length > 0);
    if (document.activeElement !== document.body) return;
    all("button").find(({ name, value }) => name && name === focused.name && value === focused.value)?.focus({ preventScroll: true });
  }, milliseconds);
}

// Puts the notices among the words, or at the top of an open menu, where they cover nothing.
function notify(changes = {}) {
  Object.assign(notices, changes);
  const text = `${notices.tap} ${notices.server}`.trim();
  const place = one("dialog[open] .top") ?? one(".said");
  if (text === connection.textContent && (!text || place.contains(connection))) return;
  connection.textContent = text;
  connection.hidden = !text;
  document.body.classList.toggle("in-doubt", Boolean(notices.tap)); // what is saved may be another tap
  document.body.classList.toggle("cut-off", Boolean(notices.server));
  if (text) place.prepend(connection);
  else connection.remove();
  frame();
}

function show(fresh, keepsDialog) {
  if (fresh.dataset.goTo) {
    isLeaving = true;
    return location.assign(fresh.dataset.goTo);
  }
  const focused = document.activeElement;
  hasOldMenu = Boolean(render(fresh, keepsDialog));
  settle(hasOldMenu ? 0 : MILLISECONDS.settle, focused);
}

// Makes a request, shows the answer, and gives its status, or null if none came.
async function exchange(address, options, keepsDialog) {
  const request = ++latestRequest;
  const stop = new AbortController();
  const timeout = setTimeout(() => stop.abort(), MILLISECONDS.patience);
  let response, html;
  try {
    response = await fetch(address, { ...options, signal: stop.signal });
    html = await response.text();
  } catch {
    const server = unanswered.length ? noticeOf("waiting", unanswered) : connection.dataset.offline;
    if (request === latestRequest) notify({ server });
    return null;
  } finally {
    clearTimeout(timeout);
  }
  // A button that is redrawn under a finger gets no tap.
  while (one("dialog[open]") && performance.now() < pressedUntil) await pause(MILLISECONDS.click);
  if (request === latestRequest) {
    const fresh = parsed(html, "#view");
    if (fresh) show(fresh, keepsDialog);
    notify({ server: fresh || response.ok ? "" : parsed(html, "#why")?.textContent ?? connection.dataset.offline });
  }
  return response.status;
}

// Sends the unanswered taps in turn, and names any that is not saved.
async function sendAll() {
  while (unanswered.length) {
    setWorking(true);
    const tap = unanswered[0];
    const wasSent = tap.wasSent;
    tap.seen = tap.seen ?? view().dataset.seen;
    tap.wasSent = true;
    remember();
    const body = new URLSearchParams(`${tap.form}&seen=${tap.seen}`);
    const status = await exchange(main.dataset.live, { method: "POST", body }, tap.staysOpen);
    if (!status) {
      await pause(MILLISECONDS.follow);
    } else if (status === 200) {
      unanswered.shift();
    } else { // the taps behind it were meant for the same screen
      notify({ tap: noticeOf(wasSent || status >= 500 ? "unsure" : "lost", unanswered.splice(0)) });
      if (status !== STALE) settle(MILLISECONDS.settle, {});
    }
  }
  setWorking(isLeaving);
  remember();
}

// A phone may load the page again while it waits. A browser may also refuse to store anything.
function remember() {
  try {
    sessionStorage.setItem(location.pathname, JSON.stringify(unanswered));
  } catch {}
}

function sendRemembered() {
  try {
    unanswered.push(...JSON.parse(sessionStorage.getItem(location.pathname)));
  } catch {}
  setBusy(unanswered.length > 0);
  sendAll();
}

async function follow() {
  if (unanswered.length || isFollowing || isLeaving || document.hidden) return;
  isFollowing = true;
  await exchange(`${main.dataset.live}?version=${view().dataset.version}`, {}, true);
  isFollowing = false;
}

// Gives what to call a tap: the question or form that it belongs to, and what was typed or pressed.
function nameOf(form, button) {
  const heading = one("h1", form) ?? one("summary", form.closest("details") ?? form);
  const about = heading?.textContent ?? form.closest("dialog")?.getAttribute("aria-label");
  const typed = all("input:not([type])", form).map((input) => input.value).join(" ").trim();
  const answer = typed || button?.getAttribute("aria-label") || button?.textContent;
  return [about, answer].filter(Boolean).map((text) => text.trim()).join(" – ");
}

function closeDialog() {
  const dialog = one("dialog[open]");
  if (dialog?.close) dialog.close();
  else dialog?.removeAttribute("open");
  afterDialog();
}

// A menu that stayed open while the game went on is out of date once it is closed.
function afterDialog() {
  if (hasOldMenu) view().dataset.version = "";
  notify();
}

function openDialog(dialog) {
  if (dialog.showModal) dialog.showModal();
  else dialog.setAttribute("open", "");
  notify();
}

// Browsers allow this only on the computer itself, and let go when the page is hidden. Safari
// grants it only during a tap.
async function keepAwake() {
  if (document.hidden || wakeLock?.released === false) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}

main.addEventListener("submit", (event) => {
  const form = event.target;
  const button = pressed?.form === form ? pressed : null; // older iPhones have no `event.submitter`
  const staysOpen = "staysOpen" in form.dataset;
  if (form.hasAttribute("action")) return; // it leaves the table
  event.preventDefault();
  if (form.getAttribute("method") === "dialog") return closeDialog();
  if (unanswered.length && !staysOpen) return;
  const values = new URLSearchParams(new FormData(form));
  if (button?.name) values.append(button.name, button.value);
  // An open menu is not redrawn, so it speaks of the game as it stood when it was drawn.
  const seen = unanswered.length ? null : form.closest("[data-seen]").dataset.seen;
  unanswered.push({ form: String(values), seen, staysOpen, name: nameOf(form, button) });
  notify({ tap: "" });
  setBusy(true);
  if (unanswered.length === 1) sendAll();
});
main.addEventListener("click", ({ target }) => {
  pressed = target.closest("button");
  if (!pressed || !("opens" in pressed.dataset || "closes" in pressed.dataset)) return;
  closeDialog();
  if (pressed.dataset.opens) openDialog(one(`#${pressed.dataset.opens}`));
});
main.addEventListener("click", keepAwake);
main.addEventListener("pointerdown", () => { pressedUntil = performance.now() + MILLISECONDS.press; });
main.addEventListener("pointerup", () => { pressedUntil = performance.now() + MILLISECONDS.click; });
main.addEventListener("close", afterDialog, true);
document.addEventListener("visibilitychange", follow);
document.addEventListener("visibilitychange", keepAwake);
// On Back, WebKit shows the page as it was left, which after a rematch would lead forward again.
addEventListener("pageshow", ({ persisted }) => { if (persisted) location.reload(); });
addEventListener("DOMContentLoaded", sendRemembered);
setInterval(follow, MILLISECONDS.follow);
keepAwake();
