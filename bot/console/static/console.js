// What every signed-in page does: stay online, keep the badges fresh, show local times and send a picked car.
"use strict";

const Console = (() => {
  const PULSE_MILLISECONDS = 15_000;
  const toastBox = document.getElementById("toast");
  const title = document.title;

  /** Say something for a few seconds. */
  function toast(text) {
    toastBox.classList.remove("shown");
    toastBox.textContent = text;
    void toastBox.offsetWidth; // restarts the animation
    toastBox.classList.add("shown");
  }

  /** Send a form's fields, with the CSRF token. */
  function post(url, fields = {}) {
    const headers = { "X-CSRF-Token": document.querySelector("meta[name=csrf]").content };
    return fetch(url, { method: "POST", headers, body: new URLSearchParams(fields) });
  }

  /** Show the times under an element in the browser's zone. */
  function localise(root = document) {
    for (const time of root.querySelectorAll("time[data-local]")) {
      const at = new Date(time.dateTime);
      time.textContent = new Date(at - at.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
    }
  }

  const nameStore = () => `kept by ${document.querySelector(".who").textContent}`;
  const readKept = () => new Map(JSON.parse(sessionStorage.getItem(nameStore())));

  /** Give what this agent has kept in this tab. */
  const recall = (name) => readKept().get(name);

  /** Keep an agent's unsent work until the tab closes. Where the storage is full, the oldest makes room. */
  function keep(name, value) {
    const kept = [...readKept()].filter(([other]) => other !== name).concat(value ? [[name, value]] : []);
    do {
      try {
        return sessionStorage.setItem(nameStore(), JSON.stringify(kept));
      } catch {
        kept.shift();
      }
    } while (kept.length);
  }

  /** Copy where there is no clipboard API: on a page that is served over plain HTTP. */
  function copyByCommand(text) {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill, { once: true });
    return document.execCommand("copy");
  }

  /** Put a text on the clipboard, and tell whether that worked. */
  async function copy(text) {
    return navigator.clipboard?.writeText(text).then(() => true, () => copyByCommand(text)) ?? copyByCommand(text);
  }

  function showBadges(counts) {
    let total = 0;
    for (const badge of document.querySelectorAll("[data-badge]")) {
      const count = counts[badge.dataset.badge] ?? Number(badge.textContent);
      Object.assign(badge, { textContent: count, hidden: !count });
      total += count;
    }
    document.title = total ? `(${total}) ${title}` : title;
  }

  /** Tell Carlore that the agent is here, and refresh the badges. */
  async function pulse() {
    const response = await fetch("/console/pulse").catch(() => null);
    document.body.classList.toggle("offline", !response?.ok);
    if (response?.ok) showBadges(await response.json());
    else if ([401, 403].includes(response?.status)) location.reload();
    else toast(toastBox.dataset.offline);
  }

  document.addEventListener("input", ({ target, inputType }) => {
    const picked = target.matches("[data-picker]") && (!inputType || inputType === "insertReplacementText");
    if (picked && [...target.list.options].some((option) => option.value === target.value)) target.form.requestSubmit();
  });
  document.addEventListener("click", async ({ target }) => {
    const button = target.closest("[data-copy]");
    if (button) toast(button.dataset[(await copy(document.querySelector(button.dataset.copy).value)) ? "done" : "failed"]);
  });
  document.addEventListener("submit", (event) => {
    const question = event.target.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
  });
  document.querySelector(".side [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  localise();
  showBadges({});
  setInterval(pulse, PULSE_MILLISECONDS);
  return { toast, post, localise, pulse, keep, recall, copy };
})();
