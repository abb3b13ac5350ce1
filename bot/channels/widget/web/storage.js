// Values that outlast a reload. Where the browser forbids storage or has no room, they last as long as the page.

class Store {
  constructor(kind) {
    this.kind = kind;
    this.refused = new Map();
  }

  // Read anew each time, since another tab may have written.
  get(name) {
    if (this.refused.has(name)) return this.refused.get(name);
    try {
      return window[this.kind].getItem(name);
    } catch {
      return null;
    }
  }

  set(name, value) {
    this.refused.delete(name);
    try {
      if (value === null) window[this.kind].removeItem(name);
      else window[this.kind].setItem(name, value);
    } catch {
      if (value !== null) this.refused.set(name, value);
    }
  }

  listValues(prefix) {
    const names = new Set(this.refused.keys());
    try {
      for (const name of Object.keys(window[this.kind])) names.add(name);
    } catch {}
    return [...names].filter((name) => name.startsWith(prefix)).map((name) => this.get(name));
  }
}

function makeKept(kind, name) {
  const store = new Store(kind);
  return { get: () => store.get(name), set: (value) => store.set(name, value) };
}
