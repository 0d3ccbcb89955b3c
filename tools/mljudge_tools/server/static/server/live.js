// Keeps an open page true. Parts marked data-live are replaced when the server renders them anew:
// after its pulse changes, when a countdown ends, and as often as a data-poll asks.

import { ask } from "./requests.js";

const { dataset } = document.body;
const PULSE_SECONDS = document.querySelector(".countdown") ? 15 : 45;
const parts = (page) => [...page.querySelectorAll("[data-live]")];
// A form's token differs each time, and means the same.
const contentOf = (part) => part.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
const rendered = new Map(parts(document).map((part) => [part.id, contentOf(part)]));
const inUse = (part) =>
  [...part.querySelectorAll("textarea")].some((box) => box.value !== box.defaultValue);
let checked = Date.now();
let latest = 0;

export async function refresh() {
  const mine = ++latest;
  checked = Date.now();
  const response = await fetch((dataset.address ?? location.pathname) + location.search).catch(() => null);
  const html = await response?.text().catch(() => null);
  if (!html || mine !== latest || response.redirected) return;
  // What is now hidden from this visitor does not stay on their screen.
  if (response.status === 404 || response.status === 403) return location.reload();
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(html, "text/html");
  const same = page.body.className === document.body.className && page.body.dataset.user === dataset.user;
  if (!same) return location.reload();
  dataset.stamp = page.body.dataset.stamp;
  for (const part of parts(page)) {
    const old = document.getElementById(part.id);
    if (!old || rendered.get(part.id) === contentOf(part) || inUse(old)) continue;
    rendered.set(part.id, contentOf(part));
    old.replaceWith(part);
  }
  runCountdowns();
}

async function pulse() {
  checked = Date.now();
  if (document.querySelector("[data-poll]")) return refresh();
  const answer = await ask(`/pulse/?round=${dataset.round}`);
  if (answer.stamp && answer.stamp !== dataset.stamp) await refresh();
}

// Returns whether one has run out. The server's clock decides, and the reader's may be wrong.
function runCountdowns() {
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  let ended = false;
  for (const countdown of document.querySelectorAll(".countdown")) {
    countdown.end ??= Date.now() + 1000 * countdown.dataset.seconds;
    const left = Math.max(0, Math.ceil((countdown.end - Date.now()) / 1000));
    const [days, hours] = [Math.floor(left / 86400), Math.floor(left / 3600) % 24];
    countdown.textContent = days ? `${days} d ${hours} h` : `${hours}:${two(left / 60)}:${two(left)}`;
    ended ||= !left;
  }
  return ended;
}

if (dataset.stamp) {
  runCountdowns();
  // Each page ticks from its own load, so that a class does not ask in the same instant.
  setInterval(() => {
    const asked = [...document.querySelectorAll("[data-poll]")].map((one) => one.dataset.poll);
    const seconds = Math.min(runCountdowns() ? 2 : PULSE_SECONDS, ...asked);
    if (!document.hidden && Date.now() - checked >= 1000 * seconds) pulse();
  }, 1000);
  document.addEventListener("visibilitychange", () => document.hidden || pulse());
}
