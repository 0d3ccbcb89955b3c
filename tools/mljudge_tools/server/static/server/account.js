// Drafts must not wait for the next person at a shared computer.
document.getElementById("logout").addEventListener("submit", () => localStorage.clear());
