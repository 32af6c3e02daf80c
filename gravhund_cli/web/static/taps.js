// Sends taps, and shows what the server answers. It decides nothing about the game.

// A second tap that comes sooner than `settle` was meant for the screen that has just gone.
const MILLISECONDS = { follow: 800, settle: 450, patience: 8000 };
const main = one("main");
const trouble = one("#trouble");
let unanswered = null; // a tap is sent until it is answered, and the server takes it only once
let latestRequest = 0;
let settling = null;
let isFollowing = false;
let hasOldMenu = false;

function setBusy(isBusy) {
  for (const button of all("form:not([method]) button:not([type])")) button.disabled = isBusy;
}

function report(text) {
  trouble.hidden = !text;
  trouble.textContent = text;
  document.body.classList.toggle("offline", Boolean(text));
}

function show(html, keepsDialog) {
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("#view");
  if (fresh.dataset.goTo) return location.assign(fresh.dataset.goTo);
  const focused = document.activeElement;
  const kept = render(fresh, keepsDialog);
  hasOldMenu = Boolean(kept);
  setBusy(true);
  clearTimeout(settling);
  settling = setTimeout(() => {
    setBusy(Boolean(unanswered));
    if (document.activeElement !== document.body) return;
    all("button").find(({ name, value }) => name && name === focused.name && value === focused.value)?.focus({ preventScroll: true });
  }, kept ? 0 : MILLISECONDS.settle);
}

// Gives whether the server answered.
async function exchange(address, options, keepsDialog) {
  const request = ++latestRequest;
  const stop = new AbortController();
  const timeout = setTimeout(() => stop.abort(), MILLISECONDS.patience);
  try {
    const response = await fetch(address, { ...options, signal: stop.signal });
    const html = await response.text();
    if (request !== latestRequest) return true;
    if (response.ok || response.status === 409) {
      report("");
      if (html) show(html, keepsDialog);
    } else {
      report(new DOMParser().parseFromString(html, "text/html").querySelector("#why")?.textContent ?? trouble.dataset.unsure);
    }
    return true;
  } catch {
    if (request === latestRequest) report(unanswered ? trouble.dataset.unsure : trouble.dataset.offline);
    return false;
  } finally {
    clearTimeout(timeout);
  }
}

async function send(body, keepsDialog) {
  unanswered = body;
  setBusy(true);
  const version = view().dataset.version;
  while (!await exchange(main.dataset.live, { method: "POST", body }, keepsDialog)) {
    await new Promise((resolve) => setTimeout(resolve, MILLISECONDS.follow));
  }
  unanswered = null;
  if (view().dataset.version === version) setTimeout(() => setBusy(Boolean(unanswered)), MILLISECONDS.settle);
}

async function follow() {
  if (unanswered || isFollowing || document.hidden) return;
  isFollowing = true;
  await exchange(`${main.dataset.live}&version=${view().dataset.version}`, {}, true);
  isFollowing = false;
}

main.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.getAttribute("method")) return;
  event.preventDefault();
  if (unanswered) return;
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.append(submitter.name, submitter.value);
  // An open menu is not redrawn, so it speaks of the game as it stood when it was drawn.
  body.append("seen", form.closest("[data-seen]").dataset.seen);
  send(body, "staysOpen" in form.dataset);
});
main.addEventListener("click", ({ target }) => {
  if (!("opens" in target.dataset || "closes" in target.dataset)) return;
  one("dialog[open]")?.close();
  if (target.dataset.opens) one(`#${target.dataset.opens}`).showModal();
});
// A menu that stayed open while the game went on is out of date once it is closed.
main.addEventListener("close", () => { if (hasOldMenu) view().dataset.version = ""; }, true);
document.addEventListener("visibilitychange", follow);
setInterval(follow, MILLISECONDS.follow);
