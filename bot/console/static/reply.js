// Keeps an agent's edits to the ready reply, while Carlore's own paragraphs come and go around them.
"use strict";

(() => {
  const reply = document.getElementById("reply");
  if (!reply) return;

  const BREAK = "\n\n";
  const NUMBER = /^\d+\. /;
  const LEAST_SHARED = 0.6; // of the shorter one's runs of three letters, for a paragraph to be an edit of another
  const LEAST_LENGTH_RATIO = 0.2; // or a greeting would pass for an edit of any paragraph with its few letters
  const [words, edited] = ["words", "edited"].map((id) => document.getElementById(id));
  const [items, ids, chosen] = ["items", "ids", "chosen"].map((name) => JSON.parse(reply.dataset[name]));
  const boxes = [...document.querySelectorAll("[data-item]")];
  const name = `reply ${words.dataset.case} ${words.defaultValue.slice(0, 200)}`;
  // `offered` is Carlore's reply as last written, and `held` its earlier paragraphs that stay as the agent changed them.
  const begin = () => ({ text: "", offered: [], held: [], ticks: {} });
  let draft;

  const isTicked = (id) => draft.ticks[id] ?? chosen.includes(ids.indexOf(id));
  const bare = (text) => text.trim().replace(NUMBER, "");
  const split = (text) => (text ? text.split(BREAK) : []);
  const listRuns = (text) => new Set(Array.from({ length: text.length - 2 }, (_, at) => text.slice(at, at + 3)));

  /** Write Carlore's paragraphs for the ticked solutions. `listed` marks the first of each solution. */
  function offer() {
    const read = (text, listed) => split(text).map((each, at) => ({ text: each, listed: listed && !at }));
    const ticked = items.filter((_, at) => isTicked(ids[at])).flatMap((item) => read(`1. ${item}`, true));
    const heading = ticked.length ? read(reply.dataset.heading, false) : [];
    return [...read(reply.dataset.opening, false), ...heading, ...ticked, ...read(reply.dataset.closing, false)];
  }

  /** Number the solutions, and those that the agent has added right after one. */
  function join(paragraphs) {
    let [count, listing] = [0, false];
    const number = ({ text, listed }) => {
      listing = listed ?? (listing && NUMBER.test(text));
      return listing ? text.replace(NUMBER, () => `${++count}. `) : text;
    };
    return paragraphs.map(number).join(BREAK);
  }

  function measureShared(one, other) {
    const [few, many] = [listRuns(one), listRuns(other)].sort((a, b) => a.size - b.size);
    return few.size > many.size * LEAST_LENGTH_RATIO ? [...few].filter((run) => many.has(run)).length / few.size : 0;
  }

  /** Cut the text into paragraphs, each with the one of Carlore's that it is, or that it is an edit of. */
  function trace() {
    const paragraphs = split(reply.value).map((text) => ({ text }));
    const free = new Set([...draft.offered, ...draft.held]);
    const rate = (one, other) => (one === other ? Infinity : measureShared(one, other));
    const pairs = paragraphs.flatMap((own) => [...free].map((from) => [rate(bare(own.text), bare(from.text)), own, from]));
    for (const [shared, own, from] of pairs.sort(([a], [b]) => (b > a) - (b < a))) {
      if (shared < LEAST_SHARED || own.from || !free.delete(from)) continue;
      Object.assign(own, { from, listed: from.listed, untouched: shared === Infinity });
    }
    return paragraphs;
  }

  /** Drop Carlore's untouched paragraphs that are no longer wanted, and add its new ones. The agent's all stay. */
  function merge(wanted, paragraphs) {
    const holds = (list, part) => list.some((each) => bare(each.text) === bare(part.text));
    const kept = paragraphs.filter(({ from, untouched }) => !untouched || holds(wanted, from));
    const locate = (part) => kept.findIndex(({ from }) => from && bare(from.text) === bare(part.text));
    wanted.forEach((part, at) => {
      if (holds(draft.offered, part) || locate(part) >= 0) return;
      const before = wanted.slice(0, at).map(locate).findLast((place) => place >= 0);
      const after = wanted.slice(at).map(locate).find((place) => place >= 0);
      const fallback = at ? kept.length : 0;
      kept.splice(before === undefined ? (after ?? fallback) : before + 1, 0, { ...part, from: part });
    });
    draft.held = kept.map(({ from }) => from).filter((from) => from && !holds(wanted, from));
    draft.offered = wanted;
    reply.value = join(kept);
  }

  function save(line = "kept") {
    draft.text = reply.value;
    edited.hidden = reply.value === join(draft.offered);
    edited.firstElementChild.textContent = edited.firstElementChild.dataset[line];
    Console.keep(name, edited.hidden && !Object.keys(draft.ticks).length ? null : draft);
  }

  /** Show this case's reply, brought up to the results on the page. One that is all the agent's is left alone. */
  function restore() {
    draft = Console.recall(name) ?? begin();
    if (draft.text === join(draft.offered)) draft = { ...begin(), ticks: draft.ticks };
    for (const box of boxes) box.checked = isTicked(box.dataset.item);
    reply.value = draft.text;
    const [wanted, paragraphs] = [offer(), trace()];
    const changed = join(wanted) !== join(draft.offered);
    if (changed && (!draft.offered.length || paragraphs.some(({ from }) => from))) merge(wanted, paragraphs);
    else draft.offered = wanted;
    save(changed ? "merged" : "kept");
  }

  reply.addEventListener("input", () => save());
  for (const box of boxes) {
    box.addEventListener("change", () => {
      const held = draft.held.length;
      draft.ticks[box.dataset.item] = box.checked;
      merge(offer(), trace());
      if (draft.held.length > held) Console.toast(reply.dataset.stays);
      save();
    });
  }
  edited.querySelector("button").addEventListener("click", ({ currentTarget }) => {
    if (!confirm(currentTarget.dataset.sure)) return;
    Console.keep(name, { ...begin(), ticks: draft.ticks });
    restore();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && restore());
  restore();
})();
