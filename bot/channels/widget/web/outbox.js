// The messages that the server is not known to have, shared by all tabs, and their bubbles at the end of the log.

function makeKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

function drawSaid(words, text) {
  const speaker = make("span.unseen", null, `${words.you} `);
  return make("div.message.user", { tabindex: "-1" }, speaker, make("p", null, text));
}

// A stored item for each message, so that two tabs never write over each other's.
class Outbox {
  constructor(base) {
    this.store = new Store("localStorage");
    this.prefix = `carlore-outbox:${base}:`;
  }

  // Oldest first. The host's scripts share the storage, so an item may be anything.
  list() {
    const read = (value) => {
      try {
        return JSON.parse(value);
      } catch {}
    };
    const entries = this.store.listValues(this.prefix).map(read);
    return entries.filter((entry) => entry?.key).sort((a, b) => a.place - b.place || a.key.localeCompare(b.key));
  }

  // `body` is what the server gets, and `shown` what the bubble says.
  add(body, shown, key = makeKey()) {
    const place = Math.max(Date.now(), (this.list().at(-1)?.place ?? 0) + 1);
    this.store.set(this.prefix + key, JSON.stringify({ key, place, body, shown }));
    return key;
  }

  remove(key) {
    this.store.set(this.prefix + key, null);
  }
}

class PendingBubbles {
  constructor(log, words, discard) {
    this.log = log;
    this.words = words;
    this.discard = discard;
    this.rows = new Map(); // by their message's key
    this.notice = null;
  }

  // What stored messages go above.
  get first() {
    return this.log.querySelector(":scope > .pending") ?? this.notice;
  }

  draw(entries, unsent, keepSent) {
    const gone = [...this.rows.keys()].filter((key) => !entries.some((entry) => entry.key === key));
    if (!keepSent) for (const key of gone) this.take(key).remove();
    for (const { key, shown } of entries) {
      if (!this.rows.has(key)) this.rows.set(key, this.log.insertBefore(this.drawRow(key, shown), this.notice));
      const row = this.rows.get(key);
      row.classList.toggle("unsent", unsent);
      row.querySelector(".mark").hidden = !unsent;
    }
  }

  drawRow(key, shown) {
    const remove = makeButton("link", () => this.discard(key), this.words.discard);
    const mark = make("div.mark", null, makeIcon("warning"), make("span", null, this.words.unsent), remove);
    return make("div.pending", null, drawSaid(this.words, shown), mark);
  }

  // The warning goes with the row, once the message has had its answer.
  warn(key, text) {
    const row = this.rows.get(key);
    if (row && !row.querySelector(".stop")) row.append(drawStop(text, true));
  }

  findBubble(key) {
    return this.rows.get(key)?.firstChild;
  }

  // Leave a message's plain bubble where it stands, and give that.
  take(key) {
    const [row, bubble] = [this.rows.get(key), this.findBubble(key)];
    if (!row) return null;
    const hadFocus = row.matches(":focus-within");
    row.replaceWith(bubble);
    if (hadFocus) bubble.focus({ preventScroll: true });
    this.rows.delete(key);
    return bubble;
  }

  // A line that stands already is left alone, or each failed try would be read out again.
  showFailure(text, retry) {
    if (this.notice?.querySelector("p").textContent === text) return;
    if (this.notice?.matches(":focus-within")) this.log.parentNode.focus({ preventScroll: true });
    this.notice?.remove();
    this.notice = text ? this.log.appendChild(drawNotice("error", text, makeButton("pill", retry, this.words.retry))) : null;
  }
}
