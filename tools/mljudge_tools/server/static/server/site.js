// What every page does.

import "./live.js";
import { flush } from "./outbox.js";

addEventListener("submit", async (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method")?.toLowerCase() !== "post") return;
  // A double click sends a form once.
  if (Date.now() - form.sent < 1500) return event.preventDefault();
  form.sent = Date.now();
  if (form.id === "logout") {
    event.preventDefault();
    await flush();
    form.submit();
  }
});
