// Talking to the gateway.

const REQUEST_TIMEOUT_MS = 15000; // the server gives up on a turn well before this
const TOKEN_SETTLE_MS = 100; // for what one tab stores to reach the others

// `status` is 0 when no answer came. A busy server still gives the `warning` to stop the car.
class RequestFailure extends Error {
  constructor(status, warning) {
    super(`Carlore's request failed with status ${status}`);
    this.status = status;
    this.warning = warning;
  }
}

class Client {
  constructor(base) {
    this.base = base;
    this.token = makeKept("localStorage", `carlore-token:${base}`);
    this.lastToken = null; // the one that this tab last used
  }

  // Tell, once, that another tab has left the conversation that this one shows.
  hasMovedOn() {
    const moved = this.lastToken !== null && this.lastToken !== this.token.get();
    if (moved) this.lastToken = null;
    return moved;
  }

  dropToken() {
    this.token.set(null);
    this.lastToken = null;
  }

  // Tabs that start at once take turns. A plain http page has no locks, and there the last token written wins.
  async startSession() {
    const start = async () => {
      if (this.token.get()) return;
      const { token } = await this.call("POST", "api/sessions");
      if (!this.token.get()) this.token.set(token);
      await new Promise((resolve) => setTimeout(resolve, TOKEN_SETTLE_MS));
    };
    try {
      await navigator.locks.request(`carlore-session:${this.base}`, start);
    } catch (error) {
      if (error instanceof RequestFailure) throw error;
      await start();
    }
  }

  // Give null if there is no session, or it has expired.
  async callInSession(method, path, headers, body) {
    const token = this.token.get();
    if (!token) return null;
    this.lastToken ??= token;
    try {
      return await this.call(method, path, { ...headers, Authorization: `Bearer ${token}` }, body);
    } catch (error) {
      if (error.status !== 401) throw error;
      if (this.token.get() === token) this.dropToken();
      return null;
    }
  }

  async call(method, path, headers, body) {
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), REQUEST_TIMEOUT_MS);
    const options = { method, headers, body, signal: stop.signal, credentials: "omit", referrerPolicy: "origin" };
    try {
      const response = await fetch(new URL(path, this.base), options);
      if (response.ok) return await response.json();
      throw new RequestFailure(response.status, (await response.json().catch(() => null))?.warning);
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
    const messages = [];
    while (true) {
      const page = await this.callInSession("GET", `api/messages?after=${messages.at(-1)?.id ?? after}`);
      if (!page?.messages.length) return { messages, handover: page?.handover ?? null };
      messages.push(...page.messages);
    }
  }

  // The same `key` on a retry lets the server see that it has had this message.
  async send(body, key) {
    const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
    const post = () => this.callInSession("POST", "api/messages", headers, JSON.stringify(body));
    const turn = (await post()) ?? (await this.startSession().then(post));
    if (!turn) throw new RequestFailure(401);
    return turn;
  }

  endHandover() {
    return this.callInSession("POST", "api/handover/end");
  }
}
