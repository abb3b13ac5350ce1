// While a ticket is open: the bar that says so, and the timer that fetches what the staff write.

const POLL_MS = 2000;
const HIDDEN_POLL_MS = 15000;

class Handover {
  constructor(base, words, { fetchNew, press }) {
    this.words = words;
    this.fetchNew = fetchNew;
    // Kept, so that a page whose panel stays closed still learns of a reply.
    this.kept = makeKept("localStorage", `carlore-handover:${base}`);
    this.state = null;
    this.wayBack = null;
    this.line = make("p", { role: "status" });
    this.leave = makeButton("pill", () => press(this.wayBack));
    this.element = make("div.handover", { hidden: "" }, make("i"), this.line, this.leave);
    this.onchange = () => {};
  }

  note({ about_handover, buttons }) {
    if (!about_handover || !buttons.length) return;
    this.wayBack = buttons[0];
    this.leave.textContent = this.wayBack.title;
  }

  set(state) {
    clearTimeout(this.timer);
    if (state) this.timer = setTimeout(this.fetchNew, document.hidden ? HIDDEN_POLL_MS : POLL_MS);
    this.kept.set(state);
    this.leave.hidden = !this.wayBack;
    if (state === this.state) return;
    this.state = state;
    this.onchange();
    this.element.hidden = !state;
    this.element.dataset.state = state ?? "";
    this.line.textContent = state ? this.words[state] : "";
  }
}
