// Drawing a message's blocks, as actions/replies.py defines them.

const LANGUAGE_TAGS = { en: "en", zh: "zh-Hans" };
const WARNINGS = ["safety", "error", "refused", "expired"];
const WEB_ADDRESS = /(https?:\/\/[!#-;=?-~]*[\w/#=])/;
const NEW_TAB = { target: "_blank", rel: "noopener noreferrer" };

function isWebAddress(url) {
  return /^https?:\/\//i.test(url ?? "");
}

// Only in the staff's own words does a web address become a link.
function drawStaffText(text) {
  const parts = text.split(WEB_ADDRESS).map((part, i) => (i % 2 ? make("a", { href: part, ...NEW_TAB }, part) : part));
  return make("p", null, parts);
}

function drawNotice(kind, text, ...more) {
  const icon = makeIcon(WARNINGS.includes(kind) ? "warning" : "info");
  return make("div.notice", { "data-kind": kind }, icon, make("p", null, text), ...more);
}

// As an alert, it is read out at once, ahead of whatever else a screen reader has to say.
function drawStop(text, isNew) {
  const notice = drawNotice("safety", text);
  notice.classList.add("stop");
  if (isNew) notice.setAttribute("role", "alert");
  return notice;
}

// The caption of a solved thread starts by saying so.
function drawCaption({ caption, solved }) {
  const [first, ...rest] = caption.split(/(?= · )/);
  return solved ? [make("span.solved", null, makeIcon("check"), first), rest.join("")] : [caption];
}

function drawBar(share) {
  const filled = make("span");
  filled.style.width = `${Math.round(share * 100)}%`;
  return make("span.bar", { "aria-hidden": "true" }, filled);
}

function drawQuestion(text, onclick) {
  return makeButton("question", onclick, make("span", null, text), makeIcon("next"));
}

class Drawing {
  constructor(message, press, votes, isNew) {
    this.isNew = isNew;
    this.votes = votes;
    this.message = message;
    this.words = WORDS[message.language];
    this.press = press;
    this.loose = new Map(message.buttons.map((button) => [button.number, button]));
  }

  draw() {
    const { blocks, language, sender, text, about_handover } = this.message;
    const properties = { lang: LANGUAGE_TAGS[language], tabindex: "-1" };
    if (about_handover) return make("div.message.bot.event", properties, make("p", null, text));
    if (sender === "agent") {
      const speaker = make("p.speaker", null, makeIcon("person"), this.words.agent);
      return make("div.message.agent", properties, speaker, drawStaffText(text));
    }
    const drawn = blocks.map((block, i) => this.drawBlock(block, blocks[i + 1]));
    const loose = [...this.loose.values()];
    const votes = loose.filter((button) => VOTES.includes(button.role));
    const others = loose.filter((button) => !votes.includes(button)).map((button) => this.drawLoose(button));
    return make(
      "div.message.bot",
      properties,
      drawn.length ? drawn : make("p", null, text),
      others.length > 0 && make("div.buttons", null, others),
      votes.length > 0 && this.votes.draw(votes, this.words, this.press),
    );
  }

  drawBlock(block, next) {
    switch (block.type) {
      case "heading":
        return make("h3", null, block.text);
      case "notice":
        return block.stop ? drawStop(block.text, this.isNew) : drawNotice(block.kind, block.text);
      case "draft":
        return this.drawDraft(block.text);
      case "demands":
        return make("div.demands", null, block.chips.map((chip) => this.drawDemand(chip)));
      case "solution":
        return this.drawSolution(block);
      case "quote": {
        const continues = next?.type === "quote" && String(next.source.thread) === String(block.source.thread);
        return make(continues ? "div.card.continues" : "div.card", null, this.drawQuote(block, !continues));
      }
      case "citation":
        return make("div.card.citation", null, this.drawSource(block), make("p.caption", null, drawCaption(block)));
      case "post":
        return make(block.ending ? "div.post.ending" : "div.post", null, make("p.caption", null, block.caption), make("p", null, block.text));
      case "pinned":
        return this.drawPinned(block);
      case "checks":
        return make("div.demands", null, block.chips.map((chip) => this.drawCheck(chip)));
      case "chart":
        return [block.series.map((series) => this.drawTrend(series, block)), drawLegend(block)];
      case "comparison":
        return block.rows.map((row) => this.drawAspect(row, block.columns));
      default:
        return make(block.type === "hint" ? "p.hint" : "p", null, block.text);
    }
  }

  drawButton(number, kind, ...children) {
    const button = this.message.buttons.find((each) => each.number === number);
    this.loose.delete(number);
    return makeButton(kind, () => this.press(button), ...children);
  }

  drawLoose(button) {
    if (button.role === "question") return drawQuestion(button.title, () => this.press(button));
    const icon = ["back", "person"].includes(button.role) && makeIcon(button.role);
    return this.drawButton(button.number, `pill.${button.role}-role`, icon, button.title);
  }

  drawDemand({ button, label, summary, support }) {
    const texts = [make("span.label", null, label), " ", make("span.caption", null, summary)];
    return this.drawButton(button, "demand", texts, drawBar(support));
  }

  drawCheck({ button, label, summary, guess }) {
    const texts = [make("span.label", null, label), " ", make("span.caption", null, summary)];
    return this.drawButton(button, guess ? "demand.check.guess" : "demand.check", texts);
  }

  drawPinned({ label, text, caption }) {
    const speaker = make("p.speaker", null, makeIcon("verified"), label);
    return make("div.card.pinned", null, speaker, drawStaffText(text), make("p.caption", null, caption));
  }

  drawOpener(button, label) {
    const name = make("span.label", null, label);
    return button ? this.drawButton(button, "opener", name, makeIcon("next")) : name;
  }

  drawTrend(series, chart) {
    const parts = [this.drawOpener(series.button, series.label), make("p.counts", null, series.summary)];
    return make("div.card.opens", null, parts, series.values.length > 0 && drawSeries(series, chart, this.words));
  }

  // The counts stand side by side, and the quotes below them, where they have room.
  drawAspect({ button, label, summary, cells }, columns) {
    const name = (i) => cells.length > 1 && make("p.column", null, columns[i]);
    const sides = cells.map((cell, i) => make("div", null, name(i), drawSplit(cell), make("p.caption", null, cell.summary)));
    return make(
      button ? "div.card.opens" : "div.card",
      null,
      this.drawOpener(button, label),
      make("p.verdict", null, summary),
      make("div.sides", null, sides),
      cells.map((cell, i) => cell.quotes.map((quote) => this.drawQuote(quote, true, cells.length > 1 && columns[i]))),
    );
  }

  drawSolution({ button, label, summary, share, confirmed, already_tried, quote }) {
    return make(
      already_tried ? "div.card.solution.tried" : "div.card.solution",
      null,
      this.drawOpener(button, label),
      share !== null && drawBar(share),
      make("p.counts", null, confirmed > 0 && makeIcon("check"), make("span", null, summary)),
      quote && this.drawQuote(quote, true),
    );
  }

  drawQuote({ sentences, steps, outcome, source }, named, car) {
    const lines = sentences.map((sentence) => make(steps ? "li" : "p", null, sentence));
    const properties = { lang: LANGUAGE_TAGS[source.language], "data-outcome": outcome ?? "" };
    const opens = isWebAddress(source.url) || source.button;
    const title = !opens && !sentences.includes(source.title) && source.title;
    const notes = drawCaption({ ...source, caption: [source.caption, title].filter(Boolean).join(" · ") });
    const caption = make(opens ? "p.caption" : "p.caption.name", null, car && [make("strong", null, car), " · "], notes);
    const quote = make("blockquote", properties, steps ? make("ol", null, lines) : lines, caption);
    return opens && named ? [quote, this.drawSource(source)] : [quote];
  }

  // A thread's title opens it on the forum, or here if it has no address.
  drawSource({ title, url, button, language }) {
    const name = make("span.name", { lang: LANGUAGE_TAGS[language] }, title || this.words.source);
    if (!isWebAddress(url)) {
      return make("div.source", null, button ? this.drawButton(button, "link", name, makeIcon("next")) : name);
    }
    const note = make("span.unseen", null, ` (${this.words.new_tab})`);
    const link = make("a.link", { href: url, ...NEW_TAB }, name, note, makeIcon("out"));
    return make("div.source", null, link, button && this.drawButton(button, "link.aside", this.words.read_here));
  }

  drawDraft(text) {
    const draft = make("p", null, text);
    const copy = makeButton("pill", async () => {
      try {
        await navigator.clipboard.writeText(text);
        copy.textContent = this.words.copied;
      } catch {
        getSelection().selectAllChildren(draft); // a page without HTTPS has no clipboard
      }
    });
    copy.textContent = this.words.copy;
    return make("div.card.draft", null, draft, copy);
  }
}
