// The lookup screen's keys, its words, and the thread that opens beside the results.
"use strict";

(() => {
  const find = (selector) => document.querySelector(selector);
  const words = find("#words");
  const reply = find("#reply");
  const isTyping = (target) => target.matches("textarea, input:not([type=checkbox], [type=radio])");
  const LONGEST_REST = 20_000; // characters past the limit that are kept to show: a tab can store only so much
  let touched = false;
  let opener = null;
  let latest = 0;
  let latestTrial = 0;

  /** Send as much of the words as fits, and keep the rest to show. Untouched words are still the same customer's. */
  function sendWords({ formData }) {
    if (!touched && words.defaultValue && find(".beside")) {
      for (const name of ["case", "cut", "repair"]) {
        const value = new URLSearchParams(location.search).get(name);
        if (value) formData.set(name, value);
      }
    }
    const letters = [...words.value.trim()];
    const rest = letters.splice(Number(words.dataset.limit));
    formData.set("q", letters.join(""));
    if (!rest.length) return;
    const id = crypto.getRandomValues(new Uint32Array(1))[0].toString(16);
    formData.set("case", id);
    formData.set("cut", rest.length);
    Console.keep(`rest ${id}`, rest.length > LONGEST_REST ? `${rest.slice(0, LONGEST_REST).join("")}…` : rest.join(""));
  }

  function revealQuote() {
    const posts = find("#thread .posts");
    const quoted = find("#thread mark") ?? find("#thread .quoted");
    if (!quoted) return;
    if (find(".beside")) posts.scrollTop = quoted.offsetTop - posts.clientHeight / 2;
    else quoted.scrollIntoView({ block: "center" });
  }

  /** Show the thread that the address names, or none. */
  async function followAddress() {
    const given = new URLSearchParams(location.search);
    const turn = ++latest;
    let thread = null;
    if (given.has("thread")) {
      const wanted = new URLSearchParams([...given].filter(([name]) => ["source", "thread", "quote"].includes(name)));
      const response = await fetch(`/console/thread?${wanted}`).catch(() => null);
      if (!response?.ok) return location.reload();
      thread = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("#thread");
    }
    if (turn !== latest) return;
    find("#thread")?.remove();
    if (thread) find(".beside").prepend(thread);
    (thread ?? opener)?.focus({ preventScroll: true });
    revealQuote();
  }

  function go(address) {
    history.pushState(null, "", address);
    followAddress();
  }

  function closeThread() {
    const address = new URL(location);
    for (const name of ["source", "thread", "quote"]) address.searchParams.delete(name);
    go(address);
  }

  function drawVerdict({ question, matches, note }) {
    const make = (tag, className, textContent) => Object.assign(document.createElement(tag), { className, textContent });
    const line = make("li", "", "");
    line.append(make("span", "", question), make("span", matches ? "tag good" : "tag", note));
    return line;
  }

  /** Show which of the agent's questions would get the pin as the dialog now has it. */
  async function tryPin() {
    const [button, trials, turn] = [find("#try"), find("#trials").value, ++latestTrial];
    find("#verdicts").replaceChildren();
    if (!trials.trim() || !find("[data-one-needed] input").reportValidity()) return;
    const fields = new FormData(button.form);
    fields.delete("text");
    const response = await Console.post(button.dataset.address, [...fields, ["trials", trials]]).catch(() => null);
    const verdicts = response?.ok ? await response.json().catch(() => null) : null;
    if (turn !== latestTrial) return;
    find("#verdicts").replaceChildren(...(verdicts ?? [{ question: "", note: button.dataset.failed }]).map(drawVerdict));
  }

  revealQuote();
  if (!words) return;

  // The address names the case, so that a reload and Back find its reply again.
  const here = new URL(location);
  here.searchParams.set("case", words.dataset.case);
  if (find(".beside")) history.replaceState(null, "", here);
  const otherLanguage = find(".account a[lang]");
  if (!new URL(otherLanguage).searchParams.has("case")) otherLanguage.search += `&case=${words.dataset.case}`;
  const rest = Console.recall(`rest ${words.dataset.case}`);
  if (rest && find("#cut")) Object.assign(find("#cut p"), { textContent: rest, hidden: false });

  words.form.addEventListener("formdata", sendWords);
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    words.form.reset();
    touched = false;
  });
  document.addEventListener("input", ({ target }) => {
    touched ||= target === words;
    const { tooLong, limit } = target.dataset;
    if (tooLong) target.setCustomValidity([...target.value.trim()].length > limit ? tooLong : "");
  });
  addEventListener("popstate", () => find(".beside") && followAddress());
  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-thread], [data-close]");
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      if (link.matches("[data-close]")) closeThread();
      else go((opener = link).getAttribute("href"));
    }
    if (event.target.closest("[data-pin]")) find("#pinning").showModal();
    if (event.target.closest("#try")) tryPin();
  });
  document.addEventListener("change", ({ target }) => {
    const group = target.closest("[data-one-needed]");
    group?.querySelector("input").setCustomValidity(group.querySelector(":checked") ? "" : group.dataset.oneNeeded);
    if (target.matches("#pinning input")) tryPin();
  });
  document.addEventListener("keydown", (event) => {
    // Enter also picks a word in a Chinese input method, which Safari reports only by this code.
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.keyCode === 229) return;
    if (find("dialog[open]")) return;
    if (event.target === words && event.key === "Enter" && !event.shiftKey) words.form.requestSubmit();
    else if (isTyping(event.target)) return event.key === "Escape" && event.target.blur();
    else if (event.key.toLowerCase() === "c" && reply) find("#copy").click();
    else if (event.key === "/") words.select();
    else if (event.key === "Escape" && find("#thread")) closeThread();
    else return;
    event.preventDefault();
  });
  document.addEventListener("paste", (event) => {
    const pasted = event.clipboardData.getData("text/plain").trim();
    const replacesAll = event.target === words && words.selectionEnd - words.selectionStart === words.value.length;
    if (!pasted || find("dialog[open]") || (isTyping(event.target) && !replacesAll)) return;
    event.preventDefault();
    words.value = pasted;
    touched = true;
    words.form.requestSubmit();
  });

  // Hiding a quote loads the page again, which should stay where it was.
  document.addEventListener("submit", ({ target }) => target.matches("[data-stay]") && sessionStorage.setItem("top", scrollY));
  if (sessionStorage.getItem("top")) scrollTo(0, Number(sessionStorage.getItem("top")));
  sessionStorage.removeItem("top");
})();
