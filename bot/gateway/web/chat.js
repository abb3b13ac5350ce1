// The conversation: what is shown, what is on its way, and what failed.

const FAILURE_LINES = { 0: "offline", 429: "too_many" };

function findError(message) {
  return message.blocks.find((block) => block.kind === "error");
}

// The server keeps a message that it could not answer, so a retry stands there twice.
function dropRetried(messages) {
  const isRetried = (i) =>
    messages[i]?.sender === "user" &&
    messages[i + 2]?.sender === "user" &&
    messages[i + 2].text === messages[i].text &&
    findError(messages[i + 1]);
  return messages.filter((_, i) => !isRetried(i) && !isRetried(i - 1));
}

class Chat {
  constructor(client, options) {
    this.client = client;
    this.options = options;
    this.words = WORDS[options.language];
    this.log = make("div.log", { role: "log", "aria-label": this.words.conversation });
    this.status = make("div.status", { role: "status" });
    this.welcome = make("div.welcome");
    this.element = make("div.scroller", { tabindex: "-1" }, this.welcome, this.log, this.status);
    this.work = Promise.resolve();
    this.lastId = 0;
    this.waiting = false;
    this.failure = null;
    this.unanswered = false;
  }

  // One job at a time, so that messages keep their order.
  enqueue(job) {
    this.work = this.work.then(job).catch(console.error);
  }

  // Fetch what is missing: the greeting, and messages from before a reload or from another tab.
  catchUp() {
    this.enqueue(async () => {
      if (this.unanswered) return;
      this.clearFailure();
      this.showTyping(!this.welcome.firstChild);
      try {
        await this.showWelcome();
        this.showEarlier(dropRetried(await this.client.listMessages(this.lastId)));
      } catch (error) {
        this.showFailure(this.describe(error), () => this.catchUp());
      } finally {
        this.showTyping(false);
      }
    });
  }

  startOver() {
    this.enqueue(() => {
      this.client.token.set(null);
      this.log.replaceChildren();
      this.lastId = 0;
      this.unanswered = false;
    });
    this.catchUp();
  }

  async showWelcome() {
    const { language, car } = this.options;
    if (this.welcomedCar === car) return;
    const { text, questions, demo_notice } = await this.client.readWelcome(language, car);
    const examples = questions.map((question) => drawQuestion(question, () => this.say({ text: question }, question)));
    const parts = [
      make("p.greeting", null, text),
      demo_notice && drawNotice("demo", demo_notice),
      examples.length > 0 && make("p.hint", null, this.words.examples),
      make("div.buttons", null, examples),
    ];
    this.welcome.replaceChildren(make("div.message.bot", null, parts));
    this.welcomedCar = car;
  }

  showEarlier(messages) {
    if (!messages.length) return;
    this.log.setAttribute("aria-live", "off"); // or a screen reader would read out the whole past
    const drawn = messages.map((message) => this.showMessage(message));
    this.scrollTo(drawn.at(-2) ?? drawn.at(-1), "instant");
  }

  showMessage(message) {
    this.lastId = message.id;
    if (message.sender === "user") return this.showSaid(message.text);
    const drawing = new Drawing(message, (button) => this.say({ button: button.id }, button.title));
    return this.log.appendChild(drawing.draw());
  }

  showSaid(text) {
    const speaker = make("span.unseen", null, `${this.words.you} `);
    return this.log.appendChild(make("div.message.user", { tabindex: "-1" }, speaker, make("p", null, text)));
  }

  // Tell whether the message was taken. While one is on its way, no other is.
  say(said, shown) {
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    let bubble;
    const attempt = async () => {
      const pressed = this.findFocused();
      bubble ??= this.showSaid(shown);
      if (pressed) bubble.focus({ preventScroll: true });
      await this.deliver(said, key, bubble, () => this.start(attempt));
    };
    return this.start(attempt);
  }

  start(attempt) {
    if (this.waiting) return false;
    this.waiting = true;
    this.enqueue(() => attempt().finally(() => (this.waiting = false)));
    return true;
  }

  async deliver(said, key, bubble, retry) {
    const { language, car } = this.options;
    this.clearFailure();
    this.log.setAttribute("aria-live", "polite");
    this.unanswered = true;
    this.showTyping(true);
    this.scrollTo(bubble);
    try {
      const { messages } = await this.client.send({ ...said, language, car }, key);
      const error = messages.map(findError).find(Boolean);
      if (error) this.showFailure(error.text, retry);
      else for (const message of messages) this.showMessage(message);
      this.unanswered = Boolean(error);
    } catch (error) {
      this.showFailure(this.describe(error), retry);
    }
    this.showTyping(false);
    this.scrollTo(bubble);
  }

  describe(error) {
    if (!(error instanceof RequestFailure)) console.error(error);
    return this.words[FAILURE_LINES[error.status] ?? "unavailable"];
  }

  showFailure(text, retry) {
    this.failure = this.log.appendChild(drawNotice("error", text, makeButton("pill", retry, this.words.retry)));
  }

  clearFailure() {
    if (this.failure?.contains(this.findFocused())) this.element.focus({ preventScroll: true });
    this.failure?.remove();
    this.failure = null;
  }

  showTyping(shown) {
    const dots = make("span.dots", { "aria-hidden": "true" }, make("i"), make("i"), make("i"));
    this.status.replaceChildren(...(shown ? [dots, this.words.typing] : []));
  }

  findFocused() {
    const focused = this.element.getRootNode().activeElement;
    return this.element.contains(focused) ? focused : null;
  }

  // An answer is read from its top, so the question goes to the top edge and not the answer's end to the bottom.
  scrollTo(element, behavior = "auto") {
    this.element.scrollTo({ top: element.offsetTop - 12, behavior });
  }
}
