// An entry in the page's history that stands for the open panel, so that Back closes it and stays on the page.

const ENTRY_MARK = "carloreOpen";

class HistoryEntry {
  constructor({ onback, onforward }) {
    this.address = null; // the page's, while the entry is the current one
    this.isLeaving = false; // going back takes a moment, in which the panel may be opened again
    this.isWanted = false;
    if (this.isMarked) this.address = location.href;
    const follow = (event) => {
      const [left, wasLeaving] = [this.address, this.isLeaving];
      if (left === null && !this.isMarked) return;
      // The page has not moved, and its router would draw it anew. Chromium has told earlier listeners already.
      if (left === location.href) event.stopImmediatePropagation();
      this.address = this.isMarked ? location.href : null;
      this.isLeaving = false;
      if (this.isMarked) onforward();
      else if (!wasLeaving) onback();
      else if (this.isWanted) this.enter();
    };
    addEventListener("popstate", follow, { capture: true });
  }

  get isMarked() {
    return history.state?.[ENTRY_MARK] === true;
  }

  enter() {
    this.isWanted = true;
    if (this.address !== null) return;
    try {
      history.pushState({ ...history.state, [ENTRY_MARK]: true }, ""); // a router expects its own state in each entry
      this.address = location.href;
    } catch {} // a browser may ration entries, and the panel works without one
  }

  leave() {
    this.isWanted = false;
    if (this.address === null || this.isLeaving) return;
    // If the page has moved on meanwhile, going back would undo that.
    if (this.address !== location.href) this.address = null;
    else {
      this.isLeaving = true;
      history.back();
    }
  }
}
