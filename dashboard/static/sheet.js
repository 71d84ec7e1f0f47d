// The attendance grids open at today, and arrow keys move among a month's days. Every day is a link without this.
"use strict";

{
  const LAST = "dingning-sheet";
  const sheet = document.querySelector(".sheet");
  const [lastAddress, lastDay] = JSON.parse(sessionStorage.getItem(LAST) ?? "[]");
  const days = [...document.querySelectorAll(".sheet td a")];
  const today = sheet?.querySelector("[aria-current]");
  const visited = lastAddress === location.href && days.find((day) => day.href === lastDay);
  const opening = visited?.parentElement ?? today;
  if (opening) sheet.scrollLeft = opening.offsetLeft - sheet.clientWidth * 0.65;
  if (visited) visited.focus();

  // From a day, the way back leads to the same page and search.
  const back = document.querySelector("[data-month]");
  const owner = (address) => address.replace(/-\d\d(#.*)?$/, "");
  if (back && lastDay && owner(lastDay) === owner(location.href)) back.href = lastAddress;

  // The grid is one stop for Tab, and not one for each day.
  let stop = visited || days[(today?.cellIndex ?? 1) - 1];
  for (const day of days) day.tabIndex = day === stop ? 0 : -1;
  sheet?.addEventListener("keydown", (event) => {
    const [place, width] = [days.indexOf(event.target), sheet.querySelectorAll("thead th").length];
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
    if (place < 0 || event.altKey || !days[place + step]) return;
    event.preventDefault();
    stop.tabIndex = -1;
    stop = days[place + step];
    stop.tabIndex = 0;
    stop.focus();
  });
  sheet?.addEventListener("click", ({ target }) => {
    if (target.href) sessionStorage.setItem(LAST, JSON.stringify([location.href, target.href]));
  });
}
