/** Finds what a signed-in page holds and must not give away. */

import { flatChildrenOf, matching, shadowOf, tagOf } from "../../snapshot/dom";
import { holdsSecret } from "../../snapshot/fields";
import { isDisplayed } from "./displayed";

const PASSWORD =
  /passw|passord|passphrase|passcode|kennwort|contrase|mot de passe|senha|wachtwoord|lösenord|salasana|hasło|heslo|şifre|парол|密码|密碼|パスワード|비밀번호/;
const SECRET_NAME =
  /secret|credential|csrf|xsrf|api ?key|(access|private|license) ?key|one ?time|card ?n[uo]|cc ?num|credit ?card|(verif|security|recovery|backup|auth|sms|digit)\w* ?code|(token|pwd|otp|cvv|cvc)\b|\b(pass|pw|pin|mfa|2 ?fa|csc|ssn|jwt|nonce)\b/;
const SECRET_PARAMETER = /\b(key|code|state|sig|signature|auth|authorization|session|sessionid|sid|ticket|hmac)\b/;
const NOT_TYPED = /^(button|submit|reset|checkbox|radio|image|range|color)$/;
const MIN_TOKEN_LENGTH = 12;
/** A page's whole state in one field would make more tokens than a search can hold. */
const MAX_SEARCHED_LENGTH = 2000;
const MIN_SECRET_LENGTH = 6;
/** It could be a name in a style sheet. A longer one is a passphrase. */
const PLAIN_WORD = /^[A-Z]?[a-z-]{1,16}$/;

const wordsOf = (name: string) =>
  name
    .replace(/([a-z])([A-Z\d])/g, "$1 $2")
    .replace(/[^\p{L}\d]+/gu, " ")
    .toLowerCase();

export const isSecretName = (name: string): boolean => [PASSWORD, SECRET_NAME].some((each) => each.test(wordsOf(name)));
export const isSecretParameter = (name: string): boolean => isSecretName(name) || SECRET_PARAMETER.test(wordsOf(name));

export const isTyped = (element: Element): element is HTMLInputElement =>
  /^(input|textarea)$/.test(tagOf(element)) && !NOT_TYPED.test((element as HTMLInputElement).type);

/** Whether a text has the length and the check digit of a card's number. */
function isCardNumber(text: string): boolean {
  const digits = text.replace(/[ -]/g, "");
  if (!/^\d{13,19}$/.test(digits)) return false;
  const weighed = [...digits].reverse().map((digit, place) => Number(digit) * (1 + (place % 2)));
  return weighed.reduce((sum, each) => sum + (each > 9 ? each - 9 : each), 0) % 10 === 0;
}

/** What names a field. The button that hides a revealed password does too. */
function namesOf(field: HTMLInputElement): string[] {
  const root = field.getRootNode() as Document | ShadowRoot;
  const ids = field.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const labels = [...Array.from(field.labels ?? []), ...ids.map((id) => root.getElementById?.(id))];
  const next = field.nextElementSibling;
  const buttons = next ? [next, ...matching(next, "button")].filter((each) => tagOf(each) === "button") : [];
  const actions = buttons.map((each) => `${each.ariaLabel} ${each.getAttribute("title")} ${each.textContent}`);
  return [
    ...["name", "id", "aria-label", "placeholder", "title"].map((name) => field.getAttribute(name) ?? ""),
    ...labels.map((label) => label?.textContent ?? ""),
    ...actions.filter((action) => /hide|show|toggle/i.test(action)),
  ];
}

/** Whether a field holds a password, a code or a card's number, even where it shows them as plain text. */
export function isSecretField(field: HTMLInputElement): boolean {
  const isOneDigitOfCode = field.maxLength === 1;
  const isCardPart = /\bcc-exp/.test(field.getAttribute("autocomplete") ?? "");
  if (isOneDigitOfCode || isCardPart || isCardNumber(field.value)) return true;
  return holdsSecret(field, getComputedStyle(field)) || namesOf(field).some(isSecretName);
}

/** An element and all that it draws. */
export const withDescendants = (element: Element): Element[] => [
  element,
  ...flatChildrenOf(element).flatMap(withDescendants),
];

/** The elements of a tree, of its shadow roots and of the frames that it may read. */
export function* everyElement(root: ParentNode): Generator<Element> {
  for (const element of matching(root, "*")) {
    yield element;
    const isFrame = /^i?frame$/.test(tagOf(element));
    const inner = isFrame ? (element as HTMLIFrameElement).contentDocument : shadowOf(element);
    if (inner) yield* everyElement(inner);
  }
}

/** The parts of a text that look made up by a machine. A word could not be removed without harm to the styles. */
export function tokensIn(text: string): string[] {
  const parts = text.split(/[^\w-]+/).filter((part) => part.length >= MIN_TOKEN_LENGTH);
  return parts.filter((part) => /[a-z]\d+[a-z]|\d[a-z]+\d/i.test(part) || /([a-z][A-Z].*){3}/.test(part));
}

export interface Secrets {
  /** What was typed in secret fields. It goes from every text. */
  typed: string[];
  /** The tokens of hidden fields, meta tags and addresses. They stay only in words that the page shows. */
  tokens: string[];
  /** The values of secret and hidden fields, plain words too. A text that does not show goes if it is one of them. */
  values: Set<string>;
}

/** Gathers the page's secrets, so that they can be removed wherever else it repeats them. */
export function findSecrets(): Secrets {
  const typed: string[] = [];
  const tokens: string[] = [];
  const all: string[] = [];
  const isDistinct = (value: string) => value.length >= MIN_SECRET_LENGTH && !PLAIN_WORD.test(value);
  const note = (whole: string, isNamedSecret: boolean) => {
    const value = whole.slice(0, MAX_SEARCHED_LENGTH);
    tokens.push(...tokensIn(value));
    if (isNamedSecret && value.length >= MIN_TOKEN_LENGTH && isDistinct(value)) tokens.push(value);
  };
  for (const element of everyElement(document)) {
    if (tagOf(element) === "html") {
      const { pathname, search, hash } = new URL(element.ownerDocument.URL);
      note(pathname + search + hash, false);
      for (const [name, value] of new URLSearchParams(`${search}&${hash.slice(1)}`))
        note(value, isSecretParameter(name));
    } else if (tagOf(element) === "meta") {
      const { name, content } = element as HTMLMetaElement;
      if (isSecretName(name)) note(content, true);
    } else if (isTyped(element)) {
      const values = [element.value, element.defaultValue];
      const isSecret = isSecretField(element);
      const isHidden = !isDisplayed(element);
      if (isSecret || isHidden) all.push(...values);
      if (isHidden) for (const value of values) note(value, isSecret);
      if (element.type !== "hidden" && isSecret) typed.push(...values.filter(isDistinct));
    }
  }
  return { typed, tokens, values: new Set(all.filter((value) => value.length >= MIN_SECRET_LENGTH)) };
}
