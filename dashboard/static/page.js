// Comforts only: every page works without them.
"use strict";

const PLACE = "dingning-place";
// The way back from a form escapes more characters than a link does.
const address = () => `${location.pathname}?${new URLSearchParams(location.search)}`;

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

const controls = (within) =>
  [...within.querySelectorAll("a, button, summary, select, textarea, input:not([type=hidden])")].filter(
    (control) => !control.closest(".flashes"),
  );

const kindOf = (control) => `${control.form?.getAttribute("action")} ${control.name}`;
const alike = (row, kind) => controls(row).filter((control) => kindOf(control) === kind);

// The control that the last action came from. It may be gone or have moved, so its place is noted in three ways.
let cameFrom = null;

function placeOf(control) {
  const row = control.parentElement.closest("[id]") ?? document.body;
  const kind = kindOf(control);
  return [row.id, kind, ...[alike(row, kind), controls(row), controls(document)].map((all) => all.indexOf(control))];
}

function focusBack() {
  if (!cameFrom) return false;
  const [id, kind, amongAlike, inRow, onPage] = cameFrom;
  const [row, all] = [document.getElementById(id), controls(document)];
  const control = (row && (alike(row, kind)[amongAlike] ?? controls(row)[inRow])) ?? all[onPage] ?? all.at(-1);
  const shown = control.closest("details:not([open])")?.querySelector("summary") ?? control;
  shown.focus({ preventScroll: !byKeyboard });
  return true;
}

function dismiss(flash) {
  flash.remove();
  if (byKeyboard) focusBack();
}

// The second half of a double click may land on the next page, where another row's button has moved into place.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
});

addEventListener("submit", ({ target, submitter }) => {
  if (target.method !== "post") return;
  const used = target.contains(document.activeElement) ? document.activeElement : submitter;
  if (used && !target.closest(".flashes")) cameFrom = placeOf(used);
  sessionStorage.setItem(PLACE, JSON.stringify([address(), scrollY, cameFrom]));
});

addEventListener("click", (event) => {
  if (!event.target.matches("[data-close]")) return;
  event.preventDefault();
  dismiss(event.target.closest(".flash"));
});

// A result takes the focus, so that 撤销 is one Tab away. Esc, or a Tab past its end, gives the focus back.
// Tab does so only once, or the round of the page would never reach what lies before that control.
let wasGivenBack = false;
addEventListener("keydown", (event) => {
  const flash = event.target.closest(".flashes .flash");
  if (flash && event.key === "Escape") dismiss(flash);
  const leaves = event.key === "Tab" && !event.shiftKey && event.target.matches(".flash:last-child [data-close]");
  if (leaves && !wasGivenBack && focusBack()) {
    wasGivenBack = true;
    event.preventDefault();
  }
});

// The row that an action came from may be gone, and then the address alone cannot lead back to it.
addEventListener("load", () => {
  const [from, top, used] = JSON.parse(sessionStorage.getItem(PLACE) ?? "[]");
  sessionStorage.removeItem(PLACE);
  if (from === address()) {
    scrollTo(0, top);
    cameFrom = used;
  }
  const flash = document.querySelector(".flashes .flash");
  flash?.setAttribute("tabindex", "-1");
  flash?.focus({ preventScroll: true });
});
