// The launcher and the panel, in a shadow root on the host's page.

const PHONE = "(max-width: 520px), (max-height: 460px)"; // as in widget.css
const MAX_CAR_LENGTH = 200; // the gateway's own limit
const IME_KEY_CODE = 229;

function readOptions(script) {
  const data = script.dataset;
  const wanted = data.language || data.lang || document.documentElement.lang || navigator.language;
  return {
    language: /^zh/i.test(wanted.trim()) ? "zh" : "en",
    colour: (data.color || data.colour || "").trim(),
    title: data.title,
    theme: data.theme?.toLowerCase(),
    left: data.position?.toLowerCase() === "left",
    open: "open" in data && data.open !== "false",
    // Read on each use, for a site that changes its board without loading a page.
    get car() {
      return [...(data.car ?? "").trim()].slice(0, MAX_CAR_LENGTH).join("");
    },
  };
}

function makeComposer(words, chat, onSent) {
  const input = make("textarea", { rows: "1", "aria-label": words.question, enterkeyhint: "send" });
  const send = setLabel(make("button.send", { type: "submit" }, makeIcon("send")), words.send);
  const warning = make("p.too-long", { role: "alert" });
  const form = make("form", null, warning, make("div.field", null, input, send));
  const update = () => {
    const tooLong = [...input.value.trim()].length > MAX_MESSAGE_LENGTH;
    const line = tooLong ? fillIn(words.too_long, { limit: MAX_MESSAGE_LENGTH.toLocaleString("en") }) : "";
    if (warning.textContent !== line) warning.textContent = line;
    send.disabled = tooLong || !input.value.trim();
    input.style.height = "auto";
    if (input.value) input.style.height = `${input.scrollHeight}px`;
  };
  const submit = (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (send.disabled) return;
    chat.say({ text }, text);
    input.value = "";
    update();
    onSent();
  };
  form.addEventListener("submit", submit);
  input.addEventListener("input", update);
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey && !isComposing(event)) submit(event);
  });
  update();
  return { form, input };
}

// Safari ends a composition before the key that ended it arrives, which then has only its code to show for it.
function isComposing(event) {
  return event.isComposing || event.keyCode === IME_KEY_CODE;
}

class Panel {
  constructor(script) {
    const base = new URL(".", script.src).href;
    this.options = readOptions(script);
    this.words = WORDS[this.options.language];
    this.wasOpen = makeKept("sessionStorage", `carlore-open:${base}`);
    this.phone = matchMedia(PHONE);
    this.entry = new HistoryEntry({ onback: () => this.dialog.close(), onforward: () => this.dialog.open || this.open(true) });
    this.chat = new Chat(new Client(base), this.options);
    this.composer = makeComposer(this.words, this.chat, () => this.focus());
    const title = this.options.title || this.words.title;
    this.launcher = makeButton("launcher", () => this.open(true), makeIcon("chat"), make("span", null, title));
    this.launcher.setAttribute("aria-haspopup", "dialog");
    this.news = this.launcher.appendChild(make("i.news", { hidden: "", role: "img", "aria-label": this.words.news }));
    this.chat.onnews = () => (this.news.hidden = this.dialog.open);
    this.chat.handover.onchange = () => this.prompt();
    this.confirmation = new Confirmation(this.words, { confirm: () => this.chat.startOver(), onclose: () => this.focus() });
    const parts = [this.confirmation.element, this.chat.element, this.chat.handover.element, this.composer.form];
    this.dialog = make("dialog", { "aria-label": title, onclose: () => this.noteClosed() }, this.makeHeader(title), parts);
    this.frame = make("div.frame", { lang: LANGUAGE_TAGS[this.options.language] }, this.launcher, this.dialog);
    this.frame.classList.toggle("left", this.options.left);
    applyTheme(this.frame, this.options);
  }

  makeHeader(title) {
    const { subtitle, new_chat, close } = this.words;
    return make(
      "div.header",
      null,
      make("div", null, make("h2", null, title), make("p", null, subtitle)),
      setLabel(makeButton("icon", () => this.startOver(), makeIcon("fresh")), new_chat),
      setLabel(makeButton("icon", () => this.dialog.close(), makeIcon("close")), close),
    );
  }

  startOver() {
    const losses = this.chat.listLosses();
    if (losses.length) this.confirmation.open(losses);
    else this.chat.startOver();
  }

  mount() {
    const root = document.body.appendChild(make("carlore-widget")).attachShadow({ mode: "open" });
    // Unlike a style element, a constructed sheet needs no exception in the host's Content-Security-Policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    root.adoptedStyleSheets = [sheet];
    root.append(this.frame);
    // In the top layer, no transform, overflow or z-index of the host's can move or hide the widget.
    if (this.frame.showPopover) {
      this.frame.popover = "manual";
      this.frame.showPopover();
    }
    this.listen();
    // On a phone the panel covers the page, so there it opens only when asked to, or if the page was left with it open.
    const open = this.wasOpen.get() ? this.wasOpen.get() === "yes" : this.options.open;
    if (this.entry.isMarked || (open && !this.phone.matches)) this.open(false);
    else if (this.chat.isActive) this.chat.catchUp();
  }

  listen() {
    // The host sees keys as pressed outside any field, and a forum would take them for its shortcuts.
    for (const type of ["keydown", "keypress", "keyup"]) this.dialog.addEventListener(type, (e) => e.stopPropagation());
    this.dialog.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || isComposing(event)) return;
      event.preventDefault(); // or a modal panel would close along with its question
      (this.confirmation.isOpen ? this.confirmation : this.dialog).close();
    });
    const wake = () => !document.hidden && (this.dialog.open || this.chat.isActive) && this.chat.catchUp();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    // No key means that the whole storage was cleared.
    addEventListener("storage", ({ key }) => (key?.includes(this.chat.client.base) ?? true) && this.chat.followTab());
    // A phone's keyboard covers the page without making it any shorter.
    const fit = () => {
      this.frame.style.setProperty("--visible-height", `${visualViewport.height * visualViewport.scale}px`);
      this.frame.style.setProperty("--visible-top", `${visualViewport.scale === 1 ? visualViewport.offsetTop : 0}px`);
    };
    for (const type of ["resize", "scroll"]) window.visualViewport?.addEventListener(type, fit);
  }

  prompt() {
    const [{ car }, { state, element }] = [this.options, this.chat.handover];
    const line = state ? "placeholder_with_staff" : car ? "placeholder_with_car" : "placeholder";
    this.composer.input.placeholder = fillIn(this.words[line], { car });
    if (!state && element.matches(":focus-within")) this.focus();
  }

  open(asked) {
    this.prompt();
    if (this.phone.matches) {
      this.entry.enter();
      this.dialog.showModal();
    } else this.dialog.setAttribute("open", ""); // show() would take the focus from the page
    this.launcher.hidden = true;
    this.wasOpen.set("yes");
    // While the panel was closed, there was nothing to scroll.
    if (this.chat.log.lastChild && (!this.news.hidden || this.chat.handover.state)) {
      this.chat.scrollTo(this.chat.log.lastChild, "instant");
    }
    this.news.hidden = true;
    if (asked) this.focus();
    this.chat.wasOpened = true;
    this.chat.catchUp();
  }

  // On a phone, the keyboard would cover what there is to read.
  focus() {
    (this.phone.matches ? this.chat.element : this.composer.input).focus();
  }

  noteClosed() {
    if (this.dialog.open) return; // the event comes late, and Forward may have come first
    this.entry.leave();
    this.confirmation.element.hidden = true;
    this.launcher.hidden = false;
    this.launcher.focus();
    this.wasOpen.set("no");
  }
}

const ownScript = document.currentScript ?? document.querySelector('script[src*="/widget.js"]');
const mountOnce = () => document.querySelector("carlore-widget") ?? new Panel(ownScript).mount();
if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", mountOnce);
else mountOnce();
