// Pinning from a row without leaving the page, and grouping the questions that the server had no time to read.
"use strict";

(() => {
  const isWriting = () => document.querySelector("dialog[open]") || [...document.querySelectorAll("textarea")].some((box) => box.value);

  /** The redirect is not followed, so that its note is shown here. A refusal leaves the agent's text in place. */
  async function pin(form) {
    const body = new URLSearchParams(new FormData(form));
    const response = await fetch(form.action, { method: "POST", body, redirect: "manual" }).catch(() => null);
    if (response?.type === "opaqueredirect") {
      form.reset();
      return location.reload();
    }
    const refusal = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html").querySelector(".empty p");
    Object.assign(form.querySelector("[role=alert]"), { textContent: refusal?.textContent ?? form.dataset.failed, hidden: false });
  }

  async function group(address) {
    const response = await Console.post(address).catch(() => null);
    const left = response?.ok ? await response.json().catch(() => null) : null;
    if (left) group(address);
    else if (left === 0) reloadWhenIdle();
  }

  function reloadWhenIdle() {
    if (isWriting()) setTimeout(reloadWhenIdle, 1000);
    else location.reload();
  }

  document.addEventListener("click", ({ target }) => document.getElementById(target.closest("[data-pin]")?.dataset.pin)?.showModal());
  document.addEventListener("submit", (event) => {
    if (!event.target.closest("dialog") || event.submitter?.formMethod === "dialog") return;
    event.preventDefault();
    pin(event.target);
  });
  const ungrouped = document.getElementById("ungrouped");
  if (ungrouped) group(ungrouped.dataset.address);
})();
