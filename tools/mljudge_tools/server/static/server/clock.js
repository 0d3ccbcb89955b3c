// Times in the reader's own zone, and the contest's countdown.

const format = new Intl.DateTimeFormat(undefined, {
  month: "short", day: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short",
});
export function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = format.format(new Date(time.dateTime));
  }
}
showLocalTimes();

const countdown = document.querySelector("[data-until]");
if (countdown) {
  // The server's clock decides, and the reader's may be wrong.
  const end = Date.now() + 1000 * (countdown.dataset.until - countdown.dataset.now);
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  const tick = () => {
    const left = Math.max(0, Math.round((end - Date.now()) / 1000));
    const days = Math.floor(left / 86400);
    const clock = `${Math.floor(left / 3600) % 24}:${two(left / 60)}:${two(left)}`;
    countdown.textContent = days ? `${days} d ${clock}` : clock;
    if (left) {
      setTimeout(tick, 1000);
    } else if ("reload" in countdown.dataset && !document.querySelector("main form")) {
      // The delay keeps every browser from asking in the same instant.
      setTimeout(() => location.reload(), 1000 + 2000 * Math.random());
    }
  };
  tick();
}
