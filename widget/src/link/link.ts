import { signal } from "@preact/signals";
import type { CallRequest, FromHost, Hello, Reply, ToHost } from "../generated/protocol";
import { type Route, randomId, type Transport } from "./transport";

/** `waiting`: the kernel does not answer, as while a cell runs, and there is no socket to take instead. */
export type Connection = "connecting" | "live" | "waiting" | "offline";

export interface Routes {
  comm?: Route;
  socket?: Route;
}

export interface LinkListener {
  /** What a hello says about the view at this moment. */
  hello(): Pick<Hello, "document" | "page" | "branch" | "address" | "person">;
  message(message: FromHost): void;
}

/** What a call says beside its tool and arguments. It is sent again unchanged after a lost connection. */
export type CallDetails = Pick<CallRequest, "key" | "merge" | "saw" | "sawIn" | "madeIn" | "newIds">;

type RouteName = keyof Routes;

const SILENCE_MS = { comm: 700, socket: 15_000 };
/** With no socket to take instead, a kernel that is only far away, as on Colab, must not seem to be busy. */
const ONLY_COMM_SILENCE_MS = 2500;
/** An answer may queue behind an upload, so each character sent adds to the patience. */
const PATIENCE_MS_PER_CHARACTER = 0.001;
const HEARTBEAT_MS = 10_000;
/** A lost message on the comm shows only when a later one arrives, so one is asked for. */
const CHECK_MS = 1500;
const MOST_RETRY_MS = 3000;
const MOST_ASK_AGAIN_MS = 60_000;
const PING = '{"type":"ping"}';

/** A view's link to the host. It outlasts its connections: calls that lack a reply are sent again on the next. */
export class Link {
  readonly connection = signal<Connection>("connecting");
  readonly route = signal<RouteName | null>(null);

  private transport: Transport | null = null;
  private readonly opening = new Set<RouteName>();
  private readonly pending = new Map<number, { text: string; isWrite: boolean; resolve(reply: Reply): void }>();
  private epoch = 0;
  private calls = 0;
  private failures = 0;
  /** The newest patch, or `null` while a snapshot is due. */
  private seq: number | null = null;
  private awaitsAnswer = false;
  /** The host cannot open the document. Writes wait for the next connection, in their order. */
  private isShutOut = false;
  private busyUntil = 0;
  private disposed = false;
  private silenceTimer?: number;
  private pingTimer?: number;
  private retryTimer?: number;

  constructor(
    private readonly view: string,
    private readonly routes: Routes,
    private readonly listener: LinkListener,
  ) {}

  start(): void {
    this.open(this.routes.comm ? "comm" : "socket");
  }

  call(tool: string, args: object, details: CallDetails = {}): Promise<Reply> {
    const n = ++this.calls;
    const text = JSON.stringify({ type: "call", n, tool, args, key: randomId(), ...details } as CallRequest);
    const isWrite = details.madeIn !== undefined;
    return new Promise((resolve) => {
      this.pending.set(n, { text, isWrite, resolve });
      if (!(isWrite && this.isShutOut)) this.transmit(text);
    });
  }

  /** The number of the call that was made last, by which its progress is reported. */
  get newestCall(): number {
    return this.calls;
  }

  send(message: ToHost): void {
    this.transmit(JSON.stringify(message));
  }

  /** Asks for a snapshot, and ignores patches until it comes. */
  show(page?: string): void {
    this.seq = null;
    this.send({ type: "show", page });
  }

  /** Finds out whether the other end still answers. */
  ping(): void {
    if (!this.transport || this.awaitsAnswer) return;
    this.expectAnswer();
    this.transport.send(PING);
  }

  dispose(): void {
    this.disposed = true;
    for (const timer of [this.silenceTimer, this.pingTimer, this.retryTimer]) clearTimeout(timer);
    this.drop();
  }

  private transmit(text: string): void {
    if (this.route.peek() === "comm") this.ping();
    this.busyUntil = Math.max(this.busyUntil, performance.now()) + text.length * PATIENCE_MS_PER_CHARACTER;
    this.transport?.send(text);
  }

  private open(name: RouteName): void {
    const route = this.routes[name];
    if (!route || this.disposed || this.opening.has(name)) return;
    this.opening.add(name);
    let opened: Transport | undefined;
    route({
      opened: (transport) => {
        this.opening.delete(name);
        opened = transport;
        if (this.disposed) transport.close();
        else this.adopt(name, transport);
      },
      message: (text) => {
        if (opened === this.transport) this.receive(JSON.parse(text));
      },
      closed: () => {
        this.opening.delete(name);
        if (opened === this.transport || (!opened && !this.transport)) this.lose();
        else if (!opened && this.awaitsAnswer) this.waitForKernel();
      },
    });
  }

  private adopt(name: RouteName, transport: Transport): void {
    this.drop();
    clearTimeout(this.retryTimer);
    this.transport = transport;
    this.route.value = name;
    this.seq = null;
    this.isShutOut = false;
    this.expectAnswer();
    transport.send(JSON.stringify({ type: "hello", view: this.view, epoch: ++this.epoch, ...this.listener.hello() }));
    for (const { text } of this.pending.values()) this.transmit(text);
  }

  private drop(): void {
    const transport = this.transport;
    this.transport = null;
    this.route.value = null;
    transport?.close();
  }

  private lose(): void {
    if (this.disposed) return;
    this.drop();
    clearTimeout(this.silenceTimer);
    this.connection.value = "offline";
    this.retry(() => this.start());
  }

  private restart(): void {
    this.drop();
    this.start();
  }

  /** A document that is damaged, busy or on its way to another server may open at the next try. */
  private openAgainLater(): void {
    this.isShutOut = true;
    this.awaitsAnswer = false;
    clearTimeout(this.silenceTimer);
    clearTimeout(this.retryTimer);
    this.retryTimer = setTimeout(() => this.restart(), MOST_RETRY_MS);
  }

  private retry(attempt: () => void): void {
    clearTimeout(this.retryTimer);
    if (!this.disposed) this.retryTimer = setTimeout(attempt, Math.min(MOST_RETRY_MS, 100 * 2 ** this.failures++));
  }

  private expectAnswer(): void {
    const name = this.route.peek() ?? "socket";
    this.awaitsAnswer = true;
    if (name === "comm") this.askAgainIn(CHECK_MS);
    const silence = this.routes.socket ? SILENCE_MS[name] : ONLY_COMM_SILENCE_MS;
    clearTimeout(this.silenceTimer);
    this.silenceTimer = setTimeout(
      () => {
        if (name === "socket") this.lose();
        else if (this.routes.socket) this.open("socket");
        else this.waitForKernel();
      },
      silence + Math.max(0, this.busyUntil - performance.now()),
    );
  }

  private waitForKernel(): void {
    if (this.connection.peek() !== "offline") this.connection.value = "waiting";
    this.retry(() => this.open("socket"));
  }

  /** The question or its answer may have been dropped. Ever more seldom, as these pile up behind a running cell. */
  private askAgainIn(delay: number): void {
    clearTimeout(this.pingTimer);
    this.pingTimer = setTimeout(() => {
      if (!this.awaitsAnswer || this.route.peek() !== "comm") return;
      this.transport?.send(PING);
      this.askAgainIn(Math.min(2 * delay, MOST_ASK_AGAIN_MS));
    }, delay);
  }

  private answered(): void {
    this.awaitsAnswer = false;
    this.failures = 0;
    clearTimeout(this.silenceTimer);
    if (this.connection.peek() !== "live") {
      clearTimeout(this.retryTimer);
      if (this.isShutOut) this.openAgainLater();
    }
    this.connection.value = "live";
    this.pingIn(this.route.peek() === "comm" && this.pending.size ? CHECK_MS : HEARTBEAT_MS);
  }

  private pingIn(delay: number): void {
    clearTimeout(this.pingTimer);
    this.pingTimer = setTimeout(() => this.ping(), delay);
  }

  private receive(message: FromHost): void {
    switch (message.type) {
      case "welcome":
        this.answered();
        break;
      case "failure":
        if (this.seq === null || message.error.code === "moved") this.openAgainLater();
        break;
      case "pong":
        this.answered();
        if (this.seq !== null && (message.seq ?? 0) > this.seq) this.show();
        return;
      case "reply":
        if (message.error?.code === "moved") this.openAgainLater();
        if (message.error && this.isShutOut && this.pending.get(message.n)?.isWrite) return;
        this.pending.get(message.n)?.resolve(message);
        this.pending.delete(message.n);
        return;
      case "patch":
        if (!message.paint.reset && message.seq - 1 !== this.seq) {
          if (this.seq !== null) this.show();
          return;
        }
        this.seq = message.seq;
        if (this.route.peek() === "comm" && !this.awaitsAnswer) this.pingIn(CHECK_MS);
    }
    this.listener.message(message);
  }
}
