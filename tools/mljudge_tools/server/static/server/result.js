// Shows a submission's result as it arrives. The server renders and escapes it.

const box = document.getElementById("result");
let latest = 0;

export function complain(message) {
  const notice = Object.assign(document.createElement("p"), { className: "notice bad" });
  notice.textContent = message;
  box.replaceChildren(notice);
  box.hidden = false;
  box.scrollIntoView({ block: "nearest" });
  latest += 1;
}

// The server's JSON with its status; status 0 when it does not answer.
export async function ask(url, options) {
  try {
    const response = await fetch(url, { headers: { Accept: "application/json" }, ...options });
    if (response.redirected) return { status: 403, error: "You are logged out. Log in again." };
    return { ...(await response.json()), status: response.status };
  } catch {
    return { status: 0, error: "The server does not answer. Your program is still here." };
  }
}

// Returns when the result is in, or when something newer has taken the box.
export async function follow(result) {
  const mine = ++latest;
  const began = performance.now();
  let shown;
  while (mine === latest) {
    if (result.html && result.html !== shown) {
      box.innerHTML = shown = result.html;
      box.hidden = false;
    }
    if (!result.pending) return;
    const pause = Math.min(100 + (performance.now() - began) / 5, 3000);
    await new Promise((resolve) => setTimeout(resolve, pause));
    const next = await ask(result.url);
    if (next.status === 200) result = next;
    else if (next.status >= 400 && next.status < 500) complain(next.error);
  }
}
