// The conversation: what is shown, what is on its way, and what failed.

const FAILURE_LINES = { 0: "offline", 429: "too_many" };

function makeKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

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
    this.lastId = 0; // all up to it has been fetched
    this.shown = new Map(); // elements by their message's id
    this.votes = new Votes(client.base);
    this.press = (button, onTurn) => this.say({ button: button.id }, button.title, onTurn);
    this.handover = new Handover(client.base, this.words, { fetchNew: () => this.fetchNew(), press: this.press });
    this.onnews = () => {};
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
        await this.showStored();
      } catch (error) {
        this.showFailure(this.describe(error), () => this.catchUp());
      } finally {
        this.showTyping(false);
      }
    });
  }

  // A failure shows nothing, since the user did nothing, and the next look may succeed.
  fetchNew() {
    this.enqueue(() => this.showStored().catch(() => this.handover.set(this.handover.state ?? this.handover.kept.get())));
  }

  startOver() {
    this.enqueue(async () => {
      const { state, wayBack } = this.handover;
      // Or an agent would write to a chat that nobody reads. If this fails, the ticket lapses in its time.
      if (state && wayBack) await this.client.send({ button: wayBack.id }, makeKey()).catch(() => {});
      this.handover.set(null);
      this.client.token.set(null);
      this.log.replaceChildren();
      this.shown.clear();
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

  async showStored() {
    const { messages, handover } = await this.client.listMessages(this.lastId);
    const isLive = Boolean(this.handover.state);
    // A message that failed stands there already, and may have been stored all the same.
    const fresh = dropRetried(messages).filter(({ id, sender }) => !this.shown.has(id) && !(this.unanswered && sender === "user"));
    this.lastId = messages.at(-1)?.id ?? this.lastId;
    if (fresh.length) this.log.setAttribute("aria-live", isLive ? "polite" : "off"); // the past is not read out
    const drawn = fresh.map((message) => this.showMessage(message));
    this.handover.set(handover);
    if (!fresh.length) return;
    this.scrollTo(isLive ? drawn[0] : (drawn.at(-2) ?? drawn[0]), isLive ? "auto" : "instant");
    const last = fresh.at(-1);
    if (last.sender === "agent" || (last.about_handover && (isLive || !handover))) this.onnews();
  }

  showMessage(message) {
    if (this.shown.has(message.id)) return;
    this.handover.note(message);
    const element =
      message.sender === "user" ? this.showSaid(message.text) : new Drawing(message, this.press, this.votes).draw();
    // What an agent wrote just before a turn is fetched after it.
    const later = [...this.shown.keys()].filter((id) => id > message.id);
    this.log.insertBefore(element, this.shown.get(Math.min(...later)) ?? null);
    this.shown.set(message.id, element);
    return element;
  }

  showTurn({ messages, said_id, request, handover }, bubble) {
    const hadTicket = this.handover.state || (handover && request !== "person");
    if (said_id) this.shown.set(said_id, bubble);
    for (const message of messages) this.showMessage(message);
    this.handover.set(handover);
    if (hadTicket) this.fetchNew();
    else this.lastId = messages.at(-1).id;
  }

  showSaid(text) {
    const speaker = make("span.unseen", null, `${this.words.you} `);
    return this.log.appendChild(make("div.message.user", { tabindex: "-1" }, speaker, make("p", null, text)));
  }

  // Tell whether the message was taken. While one is on its way, no other is.
  say(said, shown, onTurn) {
    const key = makeKey();
    let bubble;
    const attempt = async () => {
      const pressed = this.findFocused();
      bubble ??= this.showSaid(shown);
      if (pressed) bubble.focus({ preventScroll: true });
      const turn = await this.deliver(said, key, bubble, () => this.start(attempt));
      if (turn) onTurn?.(turn);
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
    let turn;
    try {
      turn = await this.client.send({ ...said, language, car }, key);
      const error = turn.messages.map(findError).find(Boolean);
      if (error) this.showFailure(error.text, retry);
      else this.showTurn(turn, bubble);
      this.unanswered = Boolean(error);
    } catch (error) {
      this.showFailure(this.describe(error), retry);
    }
    this.showTyping(false);
    this.scrollTo(bubble);
    return turn;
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
    this.status.replaceChildren(...(shown ? [dots, this.handover.state ? this.words.sending : this.words.typing] : []));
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
