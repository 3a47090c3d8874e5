// The page works without this script. It adds changes in place, a dialog, and live updates.
"use strict";

const REFRESH_MS = 2500;
const NOTICE_MS = 7000;
const STOPPED = "The page's server has stopped. Run cortive-kit ui again.";
const main = document.querySelector("main");
const dialog = document.querySelector("dialog");
const notice = document.getElementById("notice");
let noticeTimer;
// It counts the changes, so that a refresh which began before one does not undo it on screen.
let changes = 0;

function say(text, isFault = false) {
  notice.textContent = text;
  notice.classList.toggle("fault", isFault);
  clearTimeout(noticeTimer);
  // A fault stays until it is dismissed, since it may take a while to read.
  if (!isFault) noticeTimer = setTimeout(() => (notice.textContent = ""), NOTICE_MS);
}

async function load(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error(STOPPED);
  });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok) throw new Error((page.getElementById("fault") ?? page.body).textContent);
  return page;
}

// The focus goes to the control that takes the place of the one which had it.
function replaceKeepingFocus(region, fresh) {
  const controls = () => [...region.querySelectorAll("a, button, textarea")];
  const place = controls().indexOf(document.activeElement);
  region.replaceChildren(...fresh.childNodes);
  if (place >= 0) (controls()[place] ?? main).focus({ preventScroll: true });
}

async function send(form) {
  const body = new URLSearchParams(new FormData(form));
  form.setAttribute("aria-busy", "true");
  try {
    const page = await load(form.getAttribute("action"), { method: "POST", body });
    const question = page.getElementById("confirm");
    if (question) {
      dialog.replaceChildren(question);
      dialog.showModal();
      return;
    }
    changes += 1;
    dialog.close();
    replaceKeepingFocus(main, page.querySelector("main"));
    say(page.getElementById("notice").textContent);
  } catch (error) {
    // The screen stays as it is, so nothing that was typed is lost.
    dialog.close();
    say(error.message, true);
  } finally {
    form.removeAttribute("aria-busy");
  }
}

// Nothing moves under someone who is working in the region, or selecting its text.
function isInUse(region) {
  return dialog.open || region.querySelector(":focus-visible") || !getSelection().isCollapsed;
}

async function refresh() {
  const region = main.querySelector("[data-live]");
  if (!region || document.hidden || isInUse(region)) return;
  const changesBefore = changes;
  const page = await load(location.href, { headers: { "X-Refresh": "yes" } });
  const fresh = page.getElementById(region.id);
  if (changes !== changesBefore || isInUse(region)) return;
  if (!fresh) main.replaceChildren(...page.querySelector("main").childNodes);
  else if (!fresh.isEqualNode(region)) region.replaceWith(fresh);
}

async function keepRefreshing() {
  await refresh().catch((error) => {
    if (notice.textContent !== error.message) say(error.message, true);
  });
  setTimeout(keepRefreshing, REFRESH_MS);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  // Outside the dialog, a confirmation is a screen of its own, which must be left.
  if (form.matches("main #confirm")) return;
  event.preventDefault();
  if (!form.hasAttribute("aria-busy")) send(form);
});

document.addEventListener("click", (event) => {
  if (event.target === notice) say("");
  if (event.target.matches("dialog, dialog [data-cancel]")) {
    event.preventDefault();
    dialog.close();
  }
});

document.addEventListener("keydown", (event) => {
  const search = main.querySelector("[type=search]");
  if (event.key === "Escape") say("");
  if (event.key === "/" && search && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    search.select();
  }
});

say(notice.textContent);
setTimeout(keepRefreshing, REFRESH_MS);
