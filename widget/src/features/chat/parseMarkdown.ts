// Built as a script of its own, which the editor loads when the chat first has a reply to show.
import markdownIt, { type Token } from "markdown-it";

/** A text, or an element whose tag and attributes were chosen here and never by the text's author. */
export type Piece = string | { tag: string; attributes: Record<string, string>; children: Piece[] };

const parser = markdownIt({ html: false, linkify: true });
// A file name such as `logo.ai` is no address.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
parser.validateLink = () => true;

const WEB_ADDRESS = /^(https?:\/\/|mailto:)/i;
const PLAIN_TAGS = new Set("p ul li blockquote table thead tbody tr strong em s hr".split(" "));
/** Deeper markup shows only its words, since drawing it could overflow the stack. */
const MAX_DEPTH = 24;

function element(tag: string, children: Piece[] = [], attributes: Record<string, string> = {}) {
  return { tag, attributes, children };
}

function link(address: string, children: Piece[] = []) {
  if (!WEB_ADDRESS.test(address)) return element("span", children, { title: address });
  return element("a", children, { href: address, title: address, target: "_blank", rel: "noopener noreferrer" });
}

const attribute = (token: Token, name: string) => String(token.attrGet(name) ?? "");

/** The element that a token opens. */
function container(token: Token) {
  const { tag } = token;
  if (tag === "a") return link(attribute(token, "href"));
  if (tag === "ol") return element(tag, [], { start: attribute(token, "start") || "1" });
  if (tag === "th" || tag === "td") return element(tag, [], { style: attribute(token, "style") });
  // The panel's own heading is an h2.
  if (token.type === "heading_open") return element("h3");
  return element(PLAIN_TAGS.has(tag) && !token.hidden ? tag : "span");
}

function leaf(token: Token): Piece[] {
  switch (token.type) {
    case "inline":
      return nested(token.children ?? []);
    case "softbreak":
    case "hardbreak":
      return [element("br")];
    case "hr":
      return [element("hr")];
    case "code_inline":
      return [element("code", [token.content])];
    case "fence":
    case "code_block":
      return [element("pre", [token.content.replace(/\n$/, "")])];
    case "image":
      // Loading it would tell another host what its address holds, with no click.
      return [link(attribute(token, "src"), [token.content ? `Picture: ${token.content}` : "Picture"])];
    default:
      return token.content ? [token.content] : [];
  }
}

function nested(tokens: Token[]): Piece[] {
  const pieces: Piece[] = [];
  const open = [pieces];
  for (const token of tokens) {
    const siblings = open.at(-1) ?? pieces;
    if (token.nesting < 0) {
      open.pop();
    } else if (token.nesting === 0) {
      for (const piece of leaf(token)) siblings.push(piece);
    } else if (open.length > MAX_DEPTH) {
      open.push(siblings);
    } else {
      const opened = container(token);
      siblings.push(opened);
      open.push(opened.children);
    }
  }
  return pieces;
}

/** Reads Markdown. HTML in it stays text, a picture becomes a link, and a link leads only to the web or to mail. */
export function parseMarkdown(text: string): Piece[] {
  return nested(parser.parse(text, {}));
}
