// The question before a new conversation, when that would end a ticket or drop unsent messages.

class Confirmation {
  constructor(words, { confirm, onclose }) {
    this.words = words;
    this.onclose = onclose;
    this.question = make("p", { id: "confirm-question" });
    this.problem = make("p.problem", { role: "alert" });
    this.keep = makeButton("pill", () => this.close(), words.keep_chat);
    const go = async () => {
      if (this.busy) return;
      this.busy = true;
      this.problem.textContent = "";
      const failure = await confirm();
      this.busy = false;
      if (failure) this.problem.textContent = failure;
      else this.close();
    };
    const buttons = make("div.buttons", null, this.keep, makeButton("pill.drastic", go, words.confirm_new_chat));
    const properties = { role: "alertdialog", "aria-labelledby": this.question.id, hidden: "" };
    this.element = make("div.confirm", properties, this.question, this.problem, buttons);
  }

  get isOpen() {
    return !this.element.hidden;
  }

  // `lines` names what would be lost.
  open(lines) {
    this.question.textContent = [...lines, "new_chat_question"].map((line) => this.words[line]).join("\n");
    this.problem.textContent = "";
    this.element.hidden = false;
    this.keep.focus();
  }

  close() {
    this.element.hidden = true;
    this.onclose();
  }
}
