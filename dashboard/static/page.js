// Comforts only: every page works without them.
"use strict";

const PLACE = "dingning-place";
const address = () => location.pathname + location.search;

// An arrow key changes a choice too, so by keyboard the form waits for Enter or its button.
let byKeyboard = false;
addEventListener("keydown", () => (byKeyboard = true), true);
addEventListener("pointerdown", () => (byKeyboard = false), true);
addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit]") && !byKeyboard) target.form.requestSubmit();
});

// Saying so at once spares the wait for an upload that will be refused.
addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  target.setCustomValidity(target.files[0]?.size > 50 * 2 ** 20 ? "文件太大了，最多 50 MB。" : "");
  target.reportValidity();
});

addEventListener("submit", ({ target }) => {
  if (target.method === "post") sessionStorage.setItem(PLACE, JSON.stringify([address(), scrollY]));
});

addEventListener("click", (event) => {
  if (!event.target.matches("[data-close]")) return;
  event.preventDefault();
  event.target.closest(".flash").remove();
});

// The row that an action came from may be gone, and then the address alone cannot lead back to it.
addEventListener("load", () => {
  const [from, top] = JSON.parse(sessionStorage.getItem(PLACE) ?? "[]");
  sessionStorage.removeItem(PLACE);
  if (from === address()) scrollTo(0, top);
  document.querySelector(".flashes button")?.closest(".flash").setAttribute("tabindex", "-1");
  document.querySelector(".flash[tabindex]")?.focus({ preventScroll: true });
});
