// The pair of thumbs under an answer. The server counts the votes, and this only remembers which to fill in.

const VOTES = ["helpful", "unhelpful"];
const REMEMBERED_VOTES = 40;

class Votes {
  constructor(base) {
    this.kept = makeKept("localStorage", `carlore-votes:${base}`);
  }

  list() {
    return this.kept.get()?.split(" ") ?? [];
  }

  draw(buttons, words, press) {
    const thumbs = buttons.map((button) => {
      const choose = () => {
        const others = this.list().filter((id) => !buttons.some((each) => each.id === id));
        this.kept.set([...others, button.id].slice(-REMEMBERED_VOTES).join(" "));
        mark();
      };
      const vote = () => this.list().includes(button.id) || press(button, (turn) => turn.request && choose());
      return makeButton(`vote.${button.role}`, vote, makeIcon("thumb"), button.title);
    });
    const mark = () => thumbs.forEach((thumb, i) => thumb.setAttribute("aria-pressed", this.list().includes(buttons[i].id)));
    mark();
    return make("div.votes", { role: "group", "aria-label": words.did_it_help }, thumbs);
  }
}
