// Comforts only: every page works without them.
"use strict";

// A test can take some seconds.
addEventListener("submit", ({ submitter }) => submitter?.setAttribute("aria-busy", "true"));
addEventListener("pageshow", () => document.querySelector("[aria-busy]")?.removeAttribute("aria-busy"));

// The page is replaced only when it has changed, so that a selection or a half-typed number stays.
async function follow(live, shown) {
  let isGone = false;
  try {
    const answer = await fetch(location.href, { signal: AbortSignal.timeout(10000) });
    if (answer.redirected) return location.assign(answer.url);
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const fresh = page.getElementById("live").innerHTML;
    if (fresh !== shown) {
      live.innerHTML = shown = fresh;
      document.title = page.title;
      document.querySelector("h1").textContent = page.querySelector("h1").textContent;
    }
  } catch {
    isGone = true;
  }
  document.getElementById("gone").hidden = !isGone;
  setTimeout(follow, 700, live, shown);
}

const live = document.getElementById("live");
if (live) follow(live, live.innerHTML);
