// Shows that the server is at work, from a tap until its answer is there.

const setWorking = (isWorking) => document.documentElement.classList.toggle("working", isWorking);

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (link && !link.getAttribute("href").startsWith("#") && !opensElsewhere) setWorking(true);
});
addEventListener("submit", (event) => { if (!event.defaultPrevented) setWorking(true); });
addEventListener("pageshow", () => setWorking(false));
