import { computed, signal } from "@preact/signals";
import type { BranchPath, Notice, Progress, Reply } from "../generated/protocol";
import type { CallDetails, Link } from "../link/link";
import { randomId } from "../link/transport";
import { blobOf } from "./bytes";
import type { Args, Result, Results, ToolCall, ToolName } from "./calls";
import { countSteps, type Edit, Outbox } from "./saving/outbox";
import { type Owner, Shelf } from "./saving/shelf";
import { type Toast, Toasts } from "./toasts";
import { type Warning, Warnings } from "./warnings";

/** A state of the design. Each branch of each document counts its own revisions. */
export interface Revision extends BranchPath {
  rev: number;
}

export interface CallOptions {
  /** Writes in a row that share it make one undo step. */
  merge?: string;
  /** The state that the person based the write on. By default, the one on screen. */
  saw?: Revision;
  /** Text that the person typed for the write. If that is refused, the list of warnings keeps the text. */
  words?: string;
  /** Takes the reply's warnings, in place of the list. */
  onWarnings?(warnings: readonly Notice[]): void;
  /** The write sets all that the last one of its undo step did. Of those that wait, only the newest is sent. */
  replaces?: boolean;
  /** The ids for the nodes that it makes, if the caller has chosen them. */
  newIds?: Record<string, string>;
  /** Hears that the whole write is in the design, and at which revision. */
  onApplied?(rev: number): void;
  /** Hears that the write was refused, or lost to someone else's. If it will merge the two itself, it returns true. */
  onLost?(): boolean;
}

/** A long call, such as an export. */
export interface Task {
  /** The call's number on the link. */
  n: number;
  label: string;
  /** From 0 to 1. */
  done: number;
}

const MAX_WARNINGS_IN_TOAST = 3;
export const WARNINGS_TOPIC = "warnings";
/** The code of a warning about the design's file. */
const FILE_CODE = "file";

/** An error in the person's words. Only one from the kernel has no notices, and that is written for people. */
export function errorText({ error, notices }: Pick<Reply, "error" | "notices">): string {
  const lines = notices?.map(({ text }) => text) ?? [error?.message];
  return [...new Set(lines)].join("\n");
}

function detailsOf({ merge, saw }: CallOptions): CallDetails {
  return { merge, saw: saw?.rev, sawIn: saw && { document: saw.document, branch: saw.branch, design: saw.design } };
}

/** Calls the host's tools for the person, and shows them refusals, warnings and progress. */
export abstract class ToolClient {
  abstract readonly link: Link;
  readonly toasts = new Toasts();
  readonly warnings = new Warnings(new Shelf("warning", () => this.owner()));
  readonly tasks = signal<readonly Task[]>([]);
  readonly outbox: Outbox = new Outbox(
    () => this.link,
    new Shelf("edit", () => this.owner()),
    (edit, reply) => this.answered(edit, reply),
  );
  /** How many writes wait for their input, or behind one that does. */
  private readonly unreadyWrites = signal(0);
  /** How many edits still wait for their reply. */
  readonly unsavedEdits = computed(() => countSteps(this.outbox.edits.value) + this.unreadyWrites.value);
  private readonly toldOnce = new Set<string>();
  private defaults: CallOptions = {};
  /** Resolves when the newest write that waits in `writeWhen` has been sent. */
  private waitingWrite?: Promise<void>;

  /** The state that is on screen, once there is one. */
  abstract shownRevision(): Revision | undefined;
  /** Under whose name, and for which design, things go into the browser's storage. */
  protected abstract owner(): Owner | undefined;
  /** What a write has to say about the view that makes it. */
  protected abstract originOf(call: ToolCall): { page: string } & Pick<CallDetails, "madeIn" | "newIds">;
  protected abstract answered(edit: Edit, reply: Reply): void;

  /** Whether closing the tab would lose an edit, or words that only a warning holds. */
  get hasUnkeptWork(): boolean {
    return this.outbox.hasUnkept || this.unreadyWrites.value > 0 || this.warnings.shelf.refused.value.size > 0;
  }

  /** Gives options to the writes that `act` starts before it returns, such as the state at which a drag began. */
  withCallOptions<Value>(options: CallOptions, act: () => Value): Value {
    const outer = this.defaults;
    this.defaults = { ...outer, ...options };
    try {
      return act();
    } finally {
      this.defaults = outer;
    }
  }

  /** The options that a write would have now. One that waits in a queue keeps these. */
  callOptions(options: CallOptions = {}): CallOptions {
    const saw = options.saw ?? this.defaults.saw ?? this.shownRevision();
    return { ...this.defaults, ...options, merge: options.merge ?? this.defaults.merge, saw };
  }

  /** Runs a tool that writes. It never rejects: a refusal is shown as a toast and gives `undefined`. */
  async call<T extends ToolName>(tool: T, args: Args<T>, given: CallOptions = {}) {
    args = this.prepared(tool, args);
    const options = this.callOptions(given);
    const { page, madeIn, newIds } = this.originOf({ tool, args } as ToolCall);
    const details = { ...detailsOf(options), key: randomId(), madeIn, newIds: options.newIds ?? newIds };
    const edit = { tool, args, details, page, words: options.words };
    if (!this.waitingWrite) return this.post<T>(edit, options);
    this.unreadyWrites.value += 1;
    await this.waitingWrite;
    const result = this.post<T>(edit, options);
    this.unreadyWrites.value -= 1;
    return result;
  }

  /** Sends an edit through the outbox, and tells the person what came of it. */
  async post<T extends ToolName>(edit: Edit, options: CallOptions = {}): Promise<Result<T> | undefined> {
    const reply = await this.outbox.post(edit, options.replaces);
    if (!reply) return undefined;
    const { words } = edit;
    // A typing session has one warning, with its newest words.
    const topic = words === undefined ? undefined : (edit.details.merge ?? edit.details.key);
    const { rev = 0, conflicts = [] } = (reply.result ?? {}) as { rev?: number; conflicts?: unknown[] };
    if (!reply.error && !conflicts.length) {
      if (topic) this.warnings.dismiss(topic);
      options.onApplied?.(rev);
    } else if (options.onLost?.() && !reply.error) return reply.result as Result<T>;
    else if (words?.trim()) return this.keepWords<T>(reply, words, topic);
    return this.resultOf<T>(reply, options);
  }

  /** Starts a write once its input is ready. Writes that are made meanwhile, such as an undo, are sent after it. */
  async writeWhen<Input>(ready: Promise<Input>, given: CallOptions, write: (input: Input) => Promise<unknown>) {
    const options = this.callOptions(given);
    const earlier = this.waitingWrite;
    let markSent = () => {};
    const sent = new Promise<void>((resolve) => {
      markSent = resolve;
    });
    this.waitingWrite = sent;
    this.unreadyWrites.value += 1;
    const [input] = await Promise.all([ready, earlier]);
    const newest = this.waitingWrite;
    this.waitingWrite = undefined;
    try {
      return this.withCallOptions(options, () => write(input));
    } finally {
      this.waitingWrite = newest === sent ? undefined : newest;
      this.unreadyWrites.value -= 1;
      markSent();
    }
  }

  /** Counts work that will end in a write, such as an upload, as an edit that is not saved. Others do not wait for it. */
  async whileUnsaved<Value>(work: Promise<Value>): Promise<Value> {
    this.unreadyWrites.value += 1;
    try {
      return await work;
    } finally {
      this.unreadyWrites.value -= 1;
    }
  }

  /** Runs several writes as one undo step, and gives their results. */
  async callAll<const Calls extends readonly ToolCall[]>(calls: Calls, options: CallOptions = {}) {
    const [first] = calls;
    let results: readonly unknown[] | undefined = [];
    if (calls.length > 1) {
      results = (await this.call("batch", { calls: [...calls] } as Args<"batch">, options))?.results;
    } else if (first) {
      const result = await this.call(first.tool, first.args, options);
      results = result && [result];
    }
    return results as Results<Calls> | undefined;
  }

  /** Runs a tool that only reads. `quiet` keeps a refusal from the person, for reads that they did not ask for. */
  async read<T extends ToolName>(tool: T, args: Args<T>, { quiet = false } = {}) {
    args = this.prepared(tool, args);
    const reply = await this.link.call(tool, args);
    if (!quiet) return this.resultOf<T>(reply);
    return reply.error ? undefined : this.resultOf<T>(reply, { onWarnings: (warnings) => this.warnOnce(warnings) });
  }

  /** Runs a tool that takes long, showing its progress and a way to cancel it. `takesRefusal` may answer one itself. */
  async work<T extends ToolName>(label: string, tool: T, args: Args<T>, takesRefusal?: (reply: Reply) => boolean) {
    const answer = this.link.call(tool, args, detailsOf(this.callOptions()));
    const n = this.link.newestCall;
    this.tasks.value = [...this.tasks.peek(), { n, label, done: 0 }];
    const reply = await answer;
    const isWanted = this.tasks.peek().some((task) => task.n === n);
    this.tasks.value = this.tasks.peek().filter((task) => task.n !== n);
    if (!isWanted || (reply.error && takesRefusal?.(reply))) return undefined;
    return this.resultOf<T>(reply);
  }

  /** Lets a plugin add to the arguments of every `call` and `read`, until the returned function is called. */
  prepareCalls(prepare: (call: ToolCall) => ToolCall): () => void {
    this.preparers.add(prepare);
    return () => this.preparers.delete(prepare);
  }

  private readonly preparers = new Set<(call: ToolCall) => ToolCall>();

  private prepared<T extends ToolName>(tool: T, args: Args<T>): Args<T> {
    return [...this.preparers].reduce((call, prepare) => prepare(call), { tool, args } as ToolCall).args as Args<T>;
  }

  cancel(n: number): void {
    this.link.send({ type: "cancel", n });
    this.tasks.value = this.tasks.peek().filter((task) => task.n !== n);
  }

  /** Runs a tool that answers with a picture. */
  async readImage<T extends ToolName>(tool: T, args: Args<T>): Promise<Blob | undefined> {
    const reply = await this.link.call(tool, args);
    this.resultOf(reply);
    return reply.images?.[0] && blobOf(reply.images[0]);
  }

  toast(text: string, kind: Toast["kind"] = "info"): void {
    this.toasts.show({ text, kind });
  }

  /** Adds warnings to the list, and shows the first few in a toast that leads there. */
  warn(warnings: readonly Warning[]): void {
    if (!warnings.length) return;
    this.warnings.add(warnings);
    const lines = warnings.slice(0, MAX_WARNINGS_IN_TOAST).map(({ text }) => text);
    if (warnings.length > lines.length) lines.push(`And ${warnings.length - lines.length} more.`);
    const open = () => {
      this.warnings.isOpen.value = this.warnings.listed.peek().length > 0;
    };
    const undoable = warnings.find(({ undo }) => undo);
    const buttons = [{ label: "Show", run: open }];
    if (undoable?.undo) buttons.unshift({ label: undoable.undo.label, run: () => void this.undoWarned(undoable) });
    this.toasts.show({ kind: "warning", text: lines.join("\n"), topic: WARNINGS_TOPIC, buttons });
  }

  /** Takes back the step that a warning is about. */
  async undoWarned({ undo, topic }: Warning): Promise<void> {
    const result = await this.call("undo", { step: undo?.step });
    if (result && topic) this.warnings.dismiss(topic);
  }

  /** As `warn`, for what the host repeats as long as it holds. */
  protected warnOnce(warnings: readonly Warning[]): void {
    this.warn(warnings.filter(({ text }) => !this.toldOnce.has(text)));
    for (const { text } of warnings) this.toldOnce.add(text);
  }

  protected showProgress({ n, done, total }: Progress): void {
    this.tasks.value = this.tasks.peek().map((task) => (task.n === n ? { ...task, done: done / total } : task));
  }

  /** Tells the person a reply's notices, and gives its result. */
  private resultOf<T extends ToolName>(reply: Reply, options: CallOptions = {}): Result<T> | undefined {
    if (reply.error) {
      this.showRefusal(reply);
      return undefined;
    }
    const notices = reply.notices ?? [];
    this.warnOnce(notices.filter(({ code }) => code === FILE_CODE));
    const warnings = notices.filter(({ code }) => code !== FILE_CODE);
    if (options.onWarnings) options.onWarnings(warnings);
    else this.warn(warnings);
    return (reply.images ? { ...(reply.result as object), images: reply.images } : (reply.result ?? {})) as Result<T>;
  }

  /** A refusal passes as a toast. Only words that it kept out of the design go to the list. */
  private showRefusal(reply: Reply): void {
    this.warnings.add(reply.notices?.filter((notice) => notice.words) ?? []);
    this.toast(errorText(reply), "error");
  }

  /** Lists the words of an edit that lost. The host names them only if it got as far as to run the edit just now. */
  private keepWords<T extends ToolName>(reply: Reply, words: string, topic?: string): Result<T> | undefined {
    const text = errorText(reply);
    const named = reply.notices?.find((notice) => notice.words);
    const warning = {
      ...(named ?? { id: reply.notices?.[0]?.id, text: `${text} Your words were: “${words}”` }),
      words,
    };
    if (!reply.error) {
      this.warn([{ ...warning, topic }]);
      return reply.result as Result<T>;
    }
    this.warnings.add([{ ...warning, topic }]);
    this.toast(text, "error");
    return undefined;
  }

  /** The bytes of an image or a font, for the painter. */
  protected async loadResource(url: string): Promise<Blob> {
    const { result, error } = await this.link.call("get_resource", { url });
    if (error) throw new Error(error.message);
    return blobOf(result as Result<"get_resource">);
  }
}
