// The conversation: sending what waits in the outbox, and showing what the server has.

const FAILURE_LINES = { 0: "offline", 429: "too_many" };
const POLL_MS = 2000;
const HIDDEN_POLL_MS = 15000;
const MAX_RESEND_MS = 10000; // the pause between tries doubles up to this

function findError(message) {
  return message.blocks.find((block) => block.kind === "error");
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
    this.outbox = new Outbox(client.base);
    this.pending = new PendingBubbles(this.log, this.words, (key) => this.discard(key));
    this.votes = new Votes(client.base);
    this.press = (button) => this.choose({ button: button.id }, button.title);
    this.handover = new Handover(client.base, this.words, this.press);
    this.onnews = () => {};
    this.wasOpened = false;
    this.isBehind = false; // whether the server may have messages that are not shown
    this.failedSends = this.outbox.list().length ? 1 : 0; // in a row
    this.forgetShown();
  }

  forgetShown() {
    for (const element of [...this.log.children]) if (!element.matches(".pending, .notice")) element.remove();
    this.shown = new Map(); // elements by their message's id
    this.lastId = 0; // all up to it has been fetched
    this.hasFetched = false;
    this.apology = null;
  }

  // Whether there is anything to do while the panel is closed.
  get isActive() {
    return Boolean(this.handover.kept.get() || this.outbox.list().length);
  }

  // One job at a time, so that messages keep their order.
  enqueue(job) {
    return (this.work = this.work.then(job).catch(console.error));
  }

  // Fetch what is missing: messages from before a reload, from another tab or from the staff.
  catchUp() {
    this.isBehind = true;
    this.syncSoon();
  }

  // Another tab has written. It sends its own messages, and this one does so only if they stay.
  followTab() {
    this.votes.mark();
    this.drawOutbox({ keepSent: true });
    if (!this.wasOpened && !this.isActive) return;
    if (this.outbox.list().length) this.timer ??= setTimeout(() => this.catchUp(), POLL_MS);
    else this.catchUp();
  }

  say(said, shown, key) {
    const { language, car } = this.options;
    const pressed = this.element.matches(":focus-within");
    key = this.outbox.add({ ...said, language, car }, shown, key);
    this.log.setAttribute("aria-live", "polite");
    this.drawOutbox({ keepSent: true });
    if (pressed) this.pending.findBubble(key).focus({ preventScroll: true });
    this.scrollTo(this.pending.findBubble(key));
    this.syncSoon();
  }

  // Say what a button stands for, once however often it is pressed while on its way.
  choose(said, shown) {
    const isSame = ({ body }) => body.text === said.text && body.button === said.button;
    if (!this.outbox.list().some(isSame)) this.say(said, shown);
  }

  discard(key) {
    this.outbox.remove(key);
    this.element.focus({ preventScroll: true });
    this.pending.take(key)?.remove();
    this.catchUp();
  }

  // Name the lines that say what a new conversation would cost.
  listLosses() {
    const hasTicket = this.handover.state || this.handover.kept.get();
    return [hasTicket && "ends_ticket", this.outbox.list().length && "drops_unsent"].filter(Boolean);
  }

  // Give a line that says why not, if the server could not be told: an agent would write to a chat that nobody reads.
  startOver() {
    const [dropped, mayHaveTicket] = [this.outbox.list(), this.listLosses().length > 0];
    return this.enqueue(async () => {
      try {
        if (mayHaveTicket) await this.client.endHandover();
      } catch (error) {
        return this.describe(error);
      }
      for (const { key } of dropped) this.outbox.remove(key);
      this.client.dropToken();
      this.handover.set(null);
      this.drawOutbox();
      this.forgetShown();
      this.catchUp();
    });
  }

  syncSoon() {
    if (this.syncWaits) return;
    this.syncWaits = true;
    this.enqueue(() => this.sync());
  }

  // Send before fetching, since only its turn tells which stored message is one whose answer was lost.
  async sync() {
    this.syncWaits = false;
    clearTimeout(this.timer);
    this.timer = null;
    if (this.client.hasMovedOn()) this.forgetShown();
    const attempt = (step) => step.then(() => null, (error) => this.describe(error));
    const unsent = await attempt(this.sendOutbox());
    this.failedSends = unsent ? this.failedSends + 1 : 0;
    this.drawOutbox({ keepSent: true });
    if (unsent) this.showFailure(unsent);
    const unwelcomed = await attempt(this.showWelcome());
    const unfetched = await attempt(this.showStored());
    this.drawOutbox({ keepSent: this.isBehind && !unfetched });
    // A poll that fails shows nothing, since the user did nothing, and the next may succeed.
    this.showFailure(unsent ?? unwelcomed ?? (this.hasFetched ? null : unfetched));
    this.showTyping(false);
    this.plan();
  }

  plan() {
    const pauses = [
      this.handover.state && (document.hidden ? HIDDEN_POLL_MS : POLL_MS),
      this.outbox.list().length && Math.min(POLL_MS * 2 ** Math.max(this.failedSends - 1, 0), MAX_RESEND_MS),
    ].filter(Boolean);
    clearTimeout(this.timer);
    this.timer = pauses.length ? setTimeout(() => this.catchUp(), Math.min(...pauses)) : null;
  }

  async sendOutbox() {
    for (let [entry] = this.outbox.list(); entry; [entry] = this.outbox.list()) {
      this.drawOutbox({ keepSent: true });
      this.showTyping(!this.failedSends);
      const warn = (error) => {
        if (error.warning) this.pending.warn(entry.key, error.warning);
        throw error;
      };
      const turn = await this.client.send(entry.body, entry.key).catch(warn).finally(() => this.showTyping(false));
      // The ticket is noted first, so that no tab sees neither it nor the message that opened it.
      this.isBehind ||= Boolean(this.handover.state || turn.handover);
      this.handover.set(turn.handover);
      this.outbox.remove(entry.key);
      this.failedSends = 0;
      this.showTurn(turn, entry);
    }
  }

  // With `keepSent`, a message that another tab has sent keeps its bubble until it has been fetched.
  drawOutbox({ keepSent } = {}) {
    this.pending.draw(this.outbox.list(), this.failedSends > 0, keepSent);
  }

  async showWelcome() {
    const { language, car } = this.options;
    if (!this.wasOpened || this.welcomedCar === car) return;
    this.showTyping(!this.welcome.firstChild && !this.pending.notice);
    const { text, questions, demo_notice } = await this.client.readWelcome(language, car);
    const examples = questions.map((question) => drawQuestion(question, () => this.choose({ text: question }, question)));
    const parts = [
      make("p.greeting", null, text),
      demo_notice && drawNotice("demo", demo_notice),
      examples.length > 0 && make("p.hint", null, this.words.examples),
      make("div.buttons", null, examples),
    ];
    this.welcome.replaceChildren(make("div.message.bot", null, parts));
    this.welcomedCar = car;
    if (this.log.lastChild) this.scrollTo(this.log.lastChild, "instant");
  }

  async showStored() {
    if (!this.isBehind) return;
    this.isBehind = false;
    const { messages, handover } = await this.client.listMessages(this.lastId).catch((error) => {
      this.isBehind = true;
      this.handover.set(this.handover.kept.get());
      throw error;
    });
    const isLive = this.hasFetched && Boolean(this.handover.state);
    const doubted = this.findDoubted(messages);
    const certain = messages.filter(({ id }) => id < doubted);
    const fresh = messages.filter(({ id, sender }) => !this.shown.has(id) && (id < doubted || sender === "agent"));
    this.lastId = certain.at(-1)?.id ?? this.lastId;
    this.hasFetched = true;
    if (fresh.length) this.log.setAttribute("aria-live", isLive ? "polite" : "off"); // the past is not read out
    const drawn = fresh.map((message) => this.showMessage(message));
    this.handover.set(handover);
    if (!fresh.length) return;
    this.drawOutbox();
    this.scrollTo(isLive ? drawn[0] : ([...this.log.children].at(-2) ?? drawn[0]), isLive ? "auto" : "instant");
    const last = fresh.at(-1);
    if (last.sender === "agent" || (last.about_handover && (isLive || !handover))) this.onnews();
  }

  // Give the id of a stored message that may be the outbox's first. It is shown once that has had its turn.
  findDoubted(messages) {
    const said = messages.findLast(({ sender }) => sender === "user");
    return said && !this.shown.has(said.id) && said.text === this.outbox.list()[0]?.shown ? said.id : Infinity;
  }

  showMessage(message, isNew) {
    if (this.shown.has(message.id)) return;
    this.handover.note(message);
    if (message.sender === "user") return this.placeSaid(message.id, drawSaid(this.words, message.text), message.text);
    const element = this.place(message.id, new Drawing(message, this.press, this.votes, isNew).draw());
    const said = element.previousSibling;
    if (findError(message) && said?.matches(".user")) this.apology = { id: message.id, said, element };
    return element;
  }

  // On the server, a message that is tried again replaces the one that got an apology.
  placeSaid(id, bubble, text) {
    const { said, element } = this.apology ?? {};
    if (id > this.apology?.id) {
      if (said.lastChild.textContent === text) for (const each of [said, element]) each.remove();
      this.apology = null;
    }
    return this.place(id, bubble);
  }

  // What an agent wrote just before a turn is fetched after it.
  place(id, element) {
    const later = [...this.shown].filter(([other, each]) => other > id && each.isConnected).map(([other]) => other);
    const next = this.shown.get(Math.min(...later)) ?? this.pending.first;
    if (!element.isConnected || element.nextSibling !== next) this.log.insertBefore(element, next);
    this.shown.set(id, element);
    return element;
  }

  showTurn({ messages, said_id, request }, { key, body, shown }) {
    this.showFailure(null);
    let bubble = this.pending.take(key);
    if (this.shown.has(said_id)) {
      bubble?.remove();
      bubble = this.shown.get(said_id);
    } else if (said_id) bubble = this.placeSaid(said_id, bubble ?? drawSaid(this.words, shown), shown);
    const drawn = messages.map((message) => this.showMessage(message, true));
    const apology = drawn[messages.findIndex(findError)];
    if (apology) {
      const retry = () => {
        this.say(body, shown, key);
        for (const each of [bubble, apology]) each?.remove();
      };
      apology.querySelector('[data-kind="error"]').append(makeButton("pill", retry, this.words.retry));
    }
    if (VOTES.includes(request)) this.votes.note(body.button);
    if (bubble) this.scrollTo(bubble);
    if (messages.length) this.onnews();
  }

  describe(error) {
    if (!(error instanceof RequestFailure)) console.error(error);
    return this.words[FAILURE_LINES[error.status] ?? "unavailable"];
  }

  showFailure(text) {
    const isNew = text && !this.pending.notice;
    this.pending.showFailure(text, () => {
      this.pending.showFailure(null);
      this.catchUp();
    });
    if (isNew) this.scrollTo(this.pending.notice.previousSibling ?? this.pending.notice);
  }

  showTyping(shown) {
    const dots = make("span.dots", { "aria-hidden": "true" }, make("i"), make("i"), make("i"));
    this.status.replaceChildren(...(shown ? [dots, this.handover.state ? this.words.sending : this.words.typing] : []));
  }

  // An answer is read from its top, so the question goes to the top edge and not the answer's end to the bottom.
  scrollTo(element, behavior = "auto") {
    this.element.scrollTo({ top: element.offsetTop - 12, behavior });
  }
}
