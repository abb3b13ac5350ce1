// Talking to the gateway.

const REQUEST_TIMEOUT_MS = 15000; // the server gives up on a turn well before this

// A value that outlasts a reload. Where the browser forbids storage, it lasts as long as the page.
function makeKept(storage, name) {
  let held = null;
  try {
    held = window[storage].getItem(name);
  } catch {}
  return {
    get: () => held,
    set(value) {
      held = value;
      try {
        if (value === null) window[storage].removeItem(name);
        else window[storage].setItem(name, value);
      } catch {}
    },
  };
}

// `status` is 0 when no answer came.
class RequestFailure extends Error {
  constructor(status) {
    super(`Carlore's request failed with status ${status}`);
    this.status = status;
  }
}

class Client {
  constructor(base) {
    this.base = base;
    this.token = makeKept("localStorage", `carlore-token:${base}`);
  }

  async call(method, path, headers, body) {
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), REQUEST_TIMEOUT_MS);
    const options = { method, headers, body, signal: stop.signal, credentials: "omit", referrerPolicy: "origin" };
    try {
      const response = await fetch(new URL(path, this.base), options);
      if (response.ok) return await response.json();
      throw new RequestFailure(response.status);
    } catch (error) {
      if (error instanceof RequestFailure) throw error;
      console.warn(`Carlore: no answer from ${this.base}. Is ${location.origin} in CARLORE_ALLOWED_ORIGINS?`);
      throw new RequestFailure(0);
    } finally {
      clearTimeout(timer);
    }
  }

  readWelcome(language, car) {
    return this.call("GET", `api/welcome?${new URLSearchParams({ language, car })}`);
  }

  async listMessages(after) {
    const [token, messages] = [this.token.get(), []];
    let handover = null;
    try {
      while (token) {
        const path = `api/messages?after=${messages.at(-1)?.id ?? after}`;
        const page = await this.call("GET", path, { Authorization: `Bearer ${token}` });
        handover = page.handover;
        if (!page.messages.length) break;
        messages.push(...page.messages);
      }
    } catch (error) {
      if (error.status !== 401) throw error;
      this.token.set(null);
    }
    return { messages, handover };
  }

  // The same `key` on a retry lets the server see that it has had this message.
  async send(said, key) {
    const known = this.token.get();
    if (!known) this.token.set((await this.call("POST", "api/sessions")).token);
    const headers = {
      Authorization: `Bearer ${this.token.get()}`,
      "Content-Type": "application/json",
      "Idempotency-Key": key,
    };
    try {
      return await this.call("POST", "api/messages", headers, JSON.stringify(said));
    } catch (error) {
      if (error.status !== 401 || !known) throw error;
      this.token.set(null);
      return this.send(said, key);
    }
  }
}
