// Talking to the server from a page.

export const user = Number(document.body.dataset.user ?? 0);

// The server's JSON with its status; status 0 when it does not answer.
export async function ask(url, body, options = {}) {
  // The cookie is current even if the user has logged in again in another tab.
  const token = document.cookie.match(/mljudge_csrf=(\w+)/)?.[1] ?? "";
  const headers = { Accept: "application/json", "X-CSRFToken": token };
  try {
    const response = await fetch(url, { method: body ? "POST" : "GET", body, headers, ...options });
    if (response.redirected) return { status: 403, error: "You are logged out. Log in again." };
    return { ...(await response.json()), status: response.status };
  } catch {
    return { status: 0, error: "The server does not answer. Your program is still here." };
  }
}

export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
