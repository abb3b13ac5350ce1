// Keeps the queue and a ticket's chat fresh, and sends a reply without leaving the page.
"use strict";

(() => {
  const POLL_MILLISECONDS = 2000;
  const NEAR_END_PIXELS = 80;
  const IME_KEY_CODE = 229; // Safari ends a composition before the key that ended it arrives
  const [transcript, composer, problem] = ["transcript", "composer", "problem"].map((id) => document.getElementById(id));
  const drawnFrom = new WeakMap();
  let address = document.querySelector("[data-source]")?.dataset.source;
  let [asked, applied] = [0, 0];

  /** Give an element's markup as the server wrote it, whatever the zone of its times. */
  function describe(element) {
    const copy = element.cloneNode(true);
    for (const time of copy.querySelectorAll("time")) time.textContent = "";
    return copy.outerHTML;
  }

  /** Replace only the children that differ, so that the focus, a selection and an opened answer stay. */
  function merge(region, fresh) {
    const wanted = [...fresh.children];
    const held = new Map([...region.children].map((child) => [child.id, child]));
    const kept = wanted.map((child) => {
      if (drawnFrom.get(held.get(child.id)) === describe(child)) return held.get(child.id);
      drawnFrom.set(child, describe(child));
      Console.localise(child);
      return child;
    });
    for (const child of held.values()) if (!kept.includes(child)) child.remove();
    kept.forEach((child, i) => region.children[i] === child || region.insertBefore(child, region.children[i] ?? null));
  }

  function show(page) {
    const atEnd = transcript && transcript.scrollHeight - transcript.scrollTop - transcript.clientHeight < NEAR_END_PIXELS;
    const readBadge = (root) => root.querySelector('[data-badge="/tickets"]').textContent;
    if (readBadge(page) !== readBadge(document)) Console.pulse();
    address = page.querySelector("[data-source]")?.dataset.source;
    for (const region of document.querySelectorAll("[data-live]")) merge(region, page.getElementById(region.id));
    // A draft stays in sight when the ticket closes under it.
    if (composer) composer.hidden = page.getElementById("composer").dataset.open !== "true" && !composer.text.value;
    if (atEnd) transcript.scrollTop = transcript.scrollHeight;
  }

  /** Show the page that a request gives, unless a later request's is shown already. */
  async function follow(request) {
    const turn = ++asked;
    const response = await request.catch(() => null);
    const page = new DOMParser().parseFromString((await response?.text().catch(() => "")) ?? "", "text/html");
    if (turn > applied && page.querySelector("[data-live]")) {
      applied = turn;
      show(page);
    }
    return { ok: response?.ok, page };
  }

  async function poll() {
    if (address) await follow(fetch(address));
    setTimeout(poll, POLL_MILLISECONDS);
  }

  async function send(event) {
    event.preventDefault();
    const [field, button] = [composer.text, document.getElementById("send")];
    if (button.disabled || !field.value.trim()) return;
    button.disabled = true;
    const text = field.value;
    const { ok, page } = await follow(Console.post(composer.action, { text, key: composer.key.value }));
    button.disabled = false;
    // Until a reply is known to be stored its key stays, so that sending it again cannot double it.
    if (ok) composer.key.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
    if (ok && field.value.startsWith(text)) field.value = field.value.slice(text.length);
    keepDraft();
    problem.querySelector("span").textContent = page.querySelector("#problem span")?.textContent || composer.dataset.unsent;
    problem.hidden = Boolean(ok);
    transcript.scrollTop = transcript.scrollHeight;
    field.focus();
  }

  /** Put the ready reply into the box, after whatever the agent has written. */
  async function suggest({ currentTarget: button }) {
    const field = composer.text;
    button.disabled = true;
    const { text, problem: why } = await fetch(button.dataset.address).then((response) => response.json()).catch(() => ({}));
    button.disabled = false;
    if (text && !field.value.includes(text)) field.value = [field.value.trimEnd(), text].filter(Boolean).join("\n\n");
    keepDraft();
    problem.querySelector("span").textContent = why ?? button.dataset.failed;
    problem.hidden = Boolean(text);
    field.focus();
  }

  function keepDraft() {
    Console.keep(composer.action, composer.text.value && { text: composer.text.value, key: composer.key.value });
  }

  const draft = composer && Console.recall(composer.action);
  if (draft) [composer.text.value, composer.key.value, composer.hidden] = [draft.text, draft.key, false];
  composer?.text.addEventListener("input", keepDraft);
  document.getElementById("suggest")?.addEventListener("click", suggest);
  for (const child of document.querySelectorAll("[data-live] > *")) drawnFrom.set(child, describe(child));
  composer?.addEventListener("submit", send);
  composer?.text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== IME_KEY_CODE) send(event);
  });
  if (transcript) transcript.scrollTop = transcript.scrollHeight;
  setTimeout(poll, POLL_MILLISECONDS);
})();
