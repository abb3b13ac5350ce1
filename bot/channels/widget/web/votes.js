// The pair of thumbs under an answer. The server counts the votes, and this only remembers which to fill in.

const VOTES = ["helpful", "unhelpful"];
const REMEMBERED_VOTES = 40;

class Votes {
  constructor(base) {
    this.kept = makeKept("localStorage", `carlore-votes:${base}`);
    this.marks = [];
  }

  list() {
    return this.kept.get()?.split(" ") ?? [];
  }

  note(id) {
    this.kept.set([...this.list().filter((each) => each !== id), id].slice(-REMEMBERED_VOTES).join(" "));
    this.mark();
  }

  mark() {
    for (const mark of this.marks) mark();
  }

  draw(buttons, words, press) {
    const isChosen = (button) => button.id === this.list().findLast((id) => buttons.some((each) => each.id === id));
    const thumbs = buttons.map((button) =>
      makeButton(`vote.${button.role}`, () => isChosen(button) || press(button), makeIcon("thumb"), button.title),
    );
    const mark = () => thumbs.forEach((thumb, i) => thumb.setAttribute("aria-pressed", isChosen(buttons[i])));
    this.marks.push(mark);
    mark();
    return make("div.votes", { role: "group", "aria-label": words.did_it_help }, thumbs);
  }
}
