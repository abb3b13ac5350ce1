// The bar that says that a ticket is open.

class Handover {
  constructor(base, words, press) {
    this.words = words;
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
    this.leave.hidden = false;
  }

  set(state) {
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
