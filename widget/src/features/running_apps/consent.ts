import { signal } from "@preact/signals";
import type { Args, Result, ToolName } from "../../editor/calls";
import type { Editor } from "../../editor/editor";
import { perEditor } from "../../editor/plugin";
import type { Reply } from "../../generated/protocol";

interface ConsentQuestion {
  addresses: readonly string[];
  answer(isAllowed: boolean): void;
}

/** The question that the consent dialog shows. */
export const consentQuestion = perEditor(() => signal<ConsentQuestion | null>(null));

/** Asks the person to allow some private addresses, and tells whether they are allowed now. */
export async function askConsent(editor: Editor, addresses: readonly string[]): Promise<boolean> {
  const question = consentQuestion(editor);
  question.peek()?.answer(false);
  const isAllowed = await new Promise<boolean>((resolve) => {
    const answer = (given: boolean) => {
      question.value = null;
      resolve(given);
    };
    question.value = { addresses, answer };
  });
  if (!isAllowed) return false;
  const results = await Promise.all(addresses.map((address) => editor.read("allow_address", { address })));
  return results.every(Boolean);
}

function refusedAddress({ error }: Reply): string | undefined {
  const [details] = error?.details ?? [];
  return details?.code === "address-not-allowed" ? `${details.facts.address}` : undefined;
}

/**
 * Runs a tool that opens a page, with its progress shown. If a private address is refused, it asks the person and
 * tries again. `onRefusal` may show any other refusal itself, and then returns true.
 */
export async function workOnPage<T extends ToolName>(
  editor: Editor,
  label: string,
  tool: T,
  args: Args<T>,
  onRefusal?: (reply: Reply) => boolean,
): Promise<Result<T> | undefined> {
  let address: string | undefined;
  const result = await editor.work(label, tool, args, (reply) => {
    address = refusedAddress(reply);
    return !!address || !!onRefusal?.(reply);
  });
  if (!address || !(await askConsent(editor, [address]))) return result;
  return workOnPage(editor, label, tool, args, onRefusal);
}
