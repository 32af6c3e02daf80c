// Reads the table page aloud, on a screen where that has been chosen.

let isAloud = memory()?.getItem("aloud") === "true";
let latestRead = "";
const explained = new Set(); // the instructions that have been heard to the end
let hasBeenTapped = false;
let awaitsAnAnswer = false; // a child who taps a question may not be able to read

function showSwitch() {
  one("#aloud").setAttribute("aria-pressed", isAloud);
}

// Says what to do, and then whose turn it is or the question. It is said once, unless `again`.
function readAloud({ again = false } = {}) {
  const news = one("#view").dataset.version + one(".said").textContent;
  const answer = awaitsAnAnswer && one(".said .asked + p");
  if (answer) awaitsAnAnswer = false;
  if (answer && !isAloud) speak([answer.textContent]);
  if (!isAloud || (news === latestRead && !again && !answer)) return;
  latestRead = news;
  const parts = all("[data-say]").filter(({ dataset }) => again || !("onlyAtFirst" in dataset && explained.has(dataset.say)));
  const texts = parts.map((part) => part.dataset.say || part.textContent);
  speak(texts, { onDone: () => parts.forEach(({ dataset }) => explained.add(dataset.say)) });
}

// Gives what the browser remembers. It throws where the user has forbidden that.
function memory() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

addEventListener("click", ({ target }) => {
  const isSwitch = target.closest("#aloud");
  if (isSwitch) {
    isAloud = !isAloud;
    memory()?.setItem("aloud", isAloud);
    showSwitch();
    hush();
  }
  const isQuestion = Boolean(target.closest(".ready button"));
  awaitsAnAnswer ||= isQuestion;
  if (isSwitch || target.closest(".said p, h1")) readAloud({ again: true });
  else if (isAloud && target.closest("[data-opens=questions]")) speak(all("#questions .ready button").map((button) => button.textContent));
  // iOS lets a page speak only once it has done so during a tap.
  else if (isQuestion || (isAloud && !hasBeenTapped)) speak([" "]);
  hasBeenTapped = true;
}, true);
