// Changes to drafts wait in the browser until the server has them. User 0 is nobody yet.

import { ask, user } from "./requests.js";

const PREFIX = "unsaved/";
export const stampOf = (change) => `${change.writer}:${change.serial}`;

// The newest first.
export function waiting() {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => JSON.parse(localStorage.getItem(key)))
    .filter((change) => change && [0, user].includes(change.user))
    .sort((one, other) => other.made - one.made);
}

export function put(change) {
  try {
    localStorage.setItem(PREFIX + change.writer, JSON.stringify(change));
  } catch {
    // Storage is full: the change waits in the page.
  }
}

export function drop(change) {
  const key = PREFIX + change.writer;
  if (JSON.parse(localStorage.getItem(key))?.serial <= change.serial) localStorage.removeItem(key);
}

// Sending a change twice does no harm.
export async function send(change, options) {
  const age = Math.max(0, (Date.now() - change.made) / 1000);
  const answer = await ask(`${change.url}?user=${user}`, new URLSearchParams({ ...change, age }), options);
  if (answer.status === 200) drop(change);
  return answer;
}

// Returns whether there was anything to send.
export async function flush() {
  const changes = user ? waiting().reverse() : [];
  for (const change of changes) await send(change);
  return changes.length > 0;
}

export const flushed = flush();
