import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { blobOf } from "../../editor/bytes";
import type { Editor } from "../../editor/editor";
import { useEditor } from "../../editor/panels/context";
import { PlainButton } from "../../editor/panels/controls/Button";
import { Dialog } from "../../editor/panels/controls/Dialog";
import { perEditor } from "../../editor/plugin";
import type { Image } from "../../generated/protocol";
import { shortAddress } from "./address";
import { workOnPage } from "./consent";

interface Photograph {
  /** Counted from 1. 0 is the page as it is. */
  look: number;
  src: string;
}

interface Props {
  /** The labels of the preview's looks. */
  labels: readonly string[];
  /** Changes whenever the photographs may have. */
  version: unknown;
  /** Shows a look on the canvas. */
  onChoose(look: number): void;
}

interface Enlarged {
  photographs: readonly Photograph[];
  look: number;
  labelOf(look: number): string;
  choose(look: number): void;
}

const enlarged = perEditor(() => signal<Enlarged | null>(null));

function closeEnlarged(editor: Editor): void {
  enlarged(editor).value = null;
}

function usePhotographs(version: unknown) {
  const editor = useEditor();
  const [url, setUrl] = useState<string | null>(null);
  const [taken, setTaken] = useState<{ id: string | null; all: Photograph[] }>({ id: null, all: [] });
  useEffect(() => {
    let isCurrent = true;
    void editor.read("get_page_photographs", { known: taken.id }, { quiet: true }).then((result) => {
      if (!result || !isCurrent) return;
      setUrl(result.url);
      if (result.id === taken.id) return;
      const { images = [] } = result as { images?: Image[] };
      const all = images.map((image, at) => ({ look: result.looks[at] ?? 0, src: URL.createObjectURL(blobOf(image)) }));
      setTaken({ id: result.id, all });
    });
    return () => {
      isCurrent = false;
    };
  }, [editor, version]);
  useEffect(
    () => () => {
      for (const { src } of taken.all) URL.revokeObjectURL(src);
    },
    [taken],
  );
  return { url, photographs: taken.all };
}

/** The part of a preview's bar that tries it on the running page, and shows the photographs. */
export function PagePhotographs({ labels, version, onChoose }: Props) {
  const editor = useEditor();
  const { url, photographs } = usePhotographs(version);
  const labelOf = (look: number) => (look && labels[look - 1]) || "As it is";
  const choose = (look: number) => {
    enlarged(editor).value = { photographs, look, labelOf, choose };
    if (look) onChoose(look);
  };
  useEffect(() => () => closeEnlarged(editor), [editor, photographs]);
  return (
    <>
      {photographs.length > 0 && (
        <div class="page-photographs">
          {photographs.map(({ look, src }) => (
            <button key={look} type="button" aria-label={`${labelOf(look)}, on the page`} onClick={() => choose(look)}>
              <img src={src} alt="" />
              <span>{labelOf(look)}</span>
            </button>
          ))}
        </div>
      )}
      {url && (
        <PlainButton onClick={() => workOnPage(editor, `Trying it on ${shortAddress(url)}`, "try_on_page", {})}>
          {photographs.length ? "Try again" : "Try on the page"}
        </PlainButton>
      )}
    </>
  );
}

/** Shows one photograph at full size. It lies outside the bar, whose colours it must not inherit. */
export function EnlargedPhotograph() {
  const editor = useEditor();
  const shown = enlarged(editor).value;
  if (!shown) return null;
  const { photographs, labelOf, choose } = shown;
  return (
    <Dialog title="On the running page" class="page-photograph" onClose={() => closeEnlarged(editor)}>
      <div class="dialog-body">
        <fieldset class="segments" aria-label="Look">
          {photographs.map(({ look }) => (
            <button key={look} type="button" aria-pressed={look === shown.look} onClick={() => choose(look)}>
              {labelOf(look)}
            </button>
          ))}
        </fieldset>
        <img src={photographs.find(({ look }) => look === shown.look)?.src} alt={`The page: ${labelOf(shown.look)}`} />
      </div>
    </Dialog>
  );
}
