// A socket to the server that comes back for ever, and notices when it has died without a word.

/** @typedef {import("./types.js").Message} Message */

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
/** A page cannot see the socket's own pings, so after this much silence it asks for an answer. */
const QUIET_MS = 4000;
const PATIENCE_MS = 8000;
const LONGEST_PATIENCE_MS = 64000;

/**
 * Half an emoji is no text. The server would drop the connection each time that it was sent.
 * @param {string} _key
 * @param {unknown} value
 */
function wellFormed(_key, value) {
  return typeof value === "string" ? value.replace(/[\ud800-\udfff]/gu, "\ufffd") : value;
}

export class Link {
  /** @param {{opened: () => void, receive: (message: Message) => void, closed: () => void}} client */
  constructor(client) {
    this.client = client;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.timer = 0;
    this.retry = FIRST_RETRY_MS;
    this.patience = PATIENCE_MS;
    this.probing = false;
    this.listening = new AbortController();
    const { signal } = this.listening;
    for (const event of ["online", "focus"]) window.addEventListener(event, () => this.wake(), { signal });
    for (const event of ["visibilitychange", "resume"]) document.addEventListener(event, () => this.wake(), { signal });
    this.connect();
  }

  /** @param {Message} message */
  send(message) {
    if (this.socket && this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message, wellFormed));
  }

  /** For a server that has no try left for this address just now. */
  comeBackLater() {
    this.retry = LAST_RETRY_MS;
    this.lose();
  }

  /** For good. */
  close() {
    this.listening.abort();
    this.hangUp();
  }

  /**
   * @private
   * @param {number} delay
   * @param {() => void} step Takes the place of the step that was due.
   */
  after(delay, step) {
    clearTimeout(this.timer);
    this.timer = setTimeout(step, delay);
  }

  /** @private */
  connect() {
    const address = new URL("play", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.socket = new WebSocket(address);
    this.socket.onopen = () => this.client.opened();
    this.socket.onclose = () => this.lose();
    this.socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      this.retry = FIRST_RETRY_MS;
      this.probing = false;
      this.after(QUIET_MS, () => this.probe());
      if (message.type === "pong") this.patience = PATIENCE_MS;
      else this.client.receive(message);
    };
    this.expectAnswer();
  }

  /** @private */
  probe() {
    this.send({ type: "ping" });
    this.expectAnswer();
  }

  /** @private */
  expectAnswer() {
    this.probing = true;
    this.after(this.patience, () => {
      // The line may only be slow, with a long message on its way.
      this.patience = Math.min(2 * this.patience, LONGEST_PATIENCE_MS);
      this.lose();
    });
  }

  /** @private */
  wake() {
    if (!this.socket) this.connect();
    else if (!this.probing) this.probe();
  }

  /** @private */
  lose() {
    this.hangUp();
    // Spread out, so that a whole room does not come back in one instant.
    this.after(this.retry * (0.5 + Math.random() / 2), () => this.connect());
    this.retry = Math.min(2 * this.retry, LAST_RETRY_MS);
    this.client.closed();
  }

  /** @private */
  hangUp() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
  }
}
