/** One connection that carries the protocol's messages as text. */
export interface Transport {
  send(text: string): void;
  close(): void;
}

export interface TransportEvents {
  opened(transport: Transport): void;
  message(text: string): void;
  /** Also reported when it never opened. */
  closed(): void;
}

/** Starts a connection, and reports to `events` no sooner than it has returned. */
export type Route = (events: TransportEvents) => void;

/** The server's own socket, authorised by Jupyter's cookie. */
export function socketRoute(baseUrl: string): Route {
  const url = new URL("centina/socket", new URL(baseUrl, location.href));
  url.protocol = url.protocol.replace("http", "ws");
  return (events) => {
    const socket = new WebSocket(url);
    socket.onopen = () => events.opened(socket);
    socket.onmessage = (event) => events.message(event.data);
    socket.onclose = () => events.closed();
  };
}

/** `crypto.randomUUID` is missing on plain-http hosts. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
}
