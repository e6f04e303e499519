import { useEditor } from "../../editor/panels/context";
import { Button, IconButton } from "../../editor/panels/controls/Button";
import { titled } from "../../editor/panels/controls/fields";
import { Line, Section } from "../../editor/panels/inspector/Section";
import type { Subject } from "../../editor/panels/inspector/subject";
import type { CapturePage, Step } from "../../generated/tools";
import { captureAgain, captureForm } from "./capturing";

/** How the one selected frame was captured. It comes from the design, which may hold anything. */
export function requestOf(subject: Subject): CapturePage | undefined {
  const [node, ...others] = subject.nodes.value;
  const request = node?.capture?.request as Partial<CapturePage> | undefined;
  if (others.length || typeof request?.url !== "string") return undefined;
  const steps = Array.isArray(request.steps) ? request.steps.filter((step) => typeof step?.action === "string") : null;
  return { ...request, url: request.url, steps };
}

const describe = ({ action, selector, text, y, ms }: Step) =>
  [titled(action), text && `“${text}”`, text && selector && "in", selector, y && `by ${y}`, ms && `${ms} ms`]
    .filter(Boolean)
    .join(" ");

/** Where a captured frame came from. */
export function CapturedSection({ subject }: { subject: Subject }) {
  const editor = useEditor();
  const request = requestOf(subject);
  if (!request) return null;
  const openOptions = () => {
    captureForm(editor).value = request;
  };
  return (
    <Section
      title="Running page"
      buttons={<IconButton icon="slidersHorizontal" label="Capture with other options" onClick={openOptions} />}
    >
      <p class="captured-address">{request.url}</p>
      {!!request.steps?.length && <p class="captured-address hint">{request.steps.map(describe).join(" · ")}</p>}
      <Line>
        <Button icon="refreshCw" onClick={() => captureAgain(editor, request)}>
          Capture again
        </Button>
      </Line>
      <p class="hint">
        {request.key ? "The app's changes are merged with yours." : "That makes a new frame, and leaves this one."}
      </p>
    </Section>
  );
}
