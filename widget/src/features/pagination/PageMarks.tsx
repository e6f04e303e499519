import { useEffect } from "preact/hooks";
import { rectToStage, toStage } from "../../editor/camera";
import type { Editor } from "../../editor/editor";
import { overlaps, type Rect } from "../../editor/geometry";
import { breaksOf, type FramePages } from "./breaks";
import { isPaginated } from "./marks";

/** A frame that is narrower than this on screen shows its breaks without labels. */
const MIN_LABELLED_PIXELS = 160;
const FAR = 10_000_000;

/** Shows where each page of a flowing frame starts. */
export function PageMarks({ editor }: { editor: Editor }) {
  const { painter } = editor;
  const breaks = breaksOf(editor);
  // These are read so that the marks follow edits, drags and the camera.
  editor.layout.value;
  editor.previewVersion.value;
  editor.camera.value;
  editor.stageSize.value;
  const seen = editor.visibleRect();
  const frames = [...new Set([...editor.tree.roots(), ...editor.selection.value])].flatMap((id) => {
    const rect = isPaginated(painter.nodes.get(id)?.attrs) && !painter.viewOf(id) ? painter.rect(id) : null;
    return rect && overlaps(seen, { ...rect, height: FAR }) ? { id, rect } : [];
  });
  const ids = frames.map(({ id }) => id);
  useEffect(() => {
    breaks.want(ids);
    return () => breaks.want([]);
  }, [ids.join(), editor.connection.value]);
  return (
    <>
      {frames.map(({ id, rect }) => {
        const pages = breaks.frames.value.get(id);
        return pages && <FrameMarks key={id} editor={editor} rect={rect} pages={pages} />;
      })}
    </>
  );
}

function FrameMarks({ editor, rect, pages }: { editor: Editor; rect: Rect; pages: FramePages }) {
  const camera = editor.camera.value;
  const frame = rectToStage(camera, rect);
  const hasLabels = frame.width >= MIN_LABELLED_PIXELS;
  const at = (y: number) => ({ transform: `translate(${frame.x}px, ${Math.round(y)}px)`, width: `${frame.width}px` });
  return (
    <>
      {pages.result?.breaks.map(({ page, nodeId, offset }) => {
        const node = editor.painter.rect(nodeId);
        const y = node ? toStage(camera, { x: 0, y: node.y + offset }).y : -1;
        if (y < 0 || y > editor.stageSize.value.height) return null;
        return (
          <div key={page} class="page-break" data-page={page} data-stale={pages.isStale || undefined} style={at(y)}>
            {hasLabels && <span>Page {page}</span>}
          </div>
        );
      })}
      {pages.problem && hasLabels && (
        <div class="page-problem" style={at(frame.y)}>
          <span>{pages.problem}</span>
        </div>
      )}
    </>
  );
}
