import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { hasMod } from "../../actions/keys";
import { useEditor } from "../context";
import { drag } from "../controls/drag";
import { clamp } from "../controls/numbers";
import { type Drop, dropAt, movesFor } from "./drop";
import { LayerRow } from "./LayerRow";
import { descendants, foundRows, INDENT, ROW_HEIGHT, type Row, treeRows } from "./rows";

const SPARE_ROWS = 6;

/** Draws only the rows in view. It keeps the focus itself, since rows come and go as it scrolls. */
export function LayerTree({ query }: { query: string }) {
  const editor = useEditor();
  const { tree } = editor;
  const ref = useRef<HTMLDivElement>(null);
  const prefix = useId();
  const [opened, setOpened] = useState<ReadonlySet<string>>(new Set());
  const [view, setView] = useState({ first: 0, count: 40 });
  const [drop, setDrop] = useState<Drop | null>(null);
  const version = editor.version.value;
  const rows = useMemo(() => (query ? foundRows(tree, query) : treeRows(tree, opened)), [version, opened, query]);
  const latestRows = useRef(rows);
  latestRows.current = rows;
  const selection = editor.selection.value;
  const selected = useMemo(() => new Set(selection), [selection]);
  const indexOf = (id?: string) => rows.findIndex(({ node }) => node.id === id);
  /** The row that Ctrl with an arrow has moved to, away from the selection. */
  const [cursor, setCursor] = useState<string | undefined>(undefined);
  const currentId = indexOf(cursor) >= 0 ? cursor : selection.at(-1);
  const current = indexOf(currentId);

  const measure = () => {
    const { scrollTop, clientHeight } = ref.current as HTMLElement;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    setView({ first, count: Math.ceil(clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS });
  };
  useLayoutEffect(() => {
    const sizes = new ResizeObserver(measure);
    sizes.observe(ref.current as HTMLElement);
    return () => sizes.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (!ref.current?.matches(":focus-visible")) setCursor(undefined);
    const closed = selection.flatMap((id) => tree.lineage(id).slice(1)).filter((id) => !opened.has(id));
    if (closed.length) setOpened(new Set([...opened, ...closed]));
  }, [selection]);
  // Follows the selection but not its row's number, which an agent's edit may change while the person scrolls.
  useLayoutEffect(() => {
    const list = ref.current as HTMLElement;
    const top = current * ROW_HEIGHT;
    if (current >= 0) list.scrollTop = clamp(list.scrollTop, top + ROW_HEIGHT - list.clientHeight, top);
  }, [selection, cursor, current >= 0, editor.ui.renaming.value, query]);

  const setOpen = (id: string, open: boolean, deep = false) => {
    const next = new Set(opened);
    for (const each of deep ? descendants(tree, [id]) : [id]) next[open ? "add" : "delete"](each);
    setOpened(next);
  };
  const toggle = (id: string) =>
    editor.select(selected.has(id) ? selection.filter((each) => each !== id) : [...selection, id]);
  const choose = (index: number, extend: boolean) => {
    setCursor(undefined);
    const from = extend && indexOf(selection[0]) >= 0 ? indexOf(selection[0]) : index;
    const range = rows.slice(Math.min(from, index), Math.max(from, index) + 1).map(({ node }) => node.id);
    editor.select(from > index ? range.reverse() : range);
  };

  const startDrag = (press: PointerEvent, onClick: () => void) => {
    const list = ref.current as HTMLElement;
    const ids = tree.outermost(editor.selection.value);
    let target: Drop | null = null;
    let frame = 0;
    const aim = (pointer: PointerEvent) => {
      const box = list.getBoundingClientRect();
      const overshoot = pointer.clientY - clamp(pointer.clientY, box.top + 16, box.bottom - 16);
      list.scrollTop += clamp(overshoot / 2, -24, 24);
      const [x, y] = [pointer.clientX - box.left, pointer.clientY - box.top + list.scrollTop];
      target = x < 0 || x > box.width ? null : dropAt(tree, latestRows.current, ids, x, y);
      setDrop(target);
      cancelAnimationFrame(frame);
      if (overshoot) frame = requestAnimationFrame(() => aim(pointer));
    };
    const stop = () => {
      cancelAnimationFrame(frame);
      setDrop(null);
    };
    drag(press, {
      slack: query ? Infinity : 4,
      move: aim,
      cancel: stop,
      end(moved) {
        stop();
        if (!moved) return onClick();
        if (!target) return;
        if (target.relation === "inside") setOpened(new Set([...opened, ...tree.lineage(target.target)]));
        void editor.call("move_nodes", { moves: movesFor(ids, target) });
      },
    });
  };
  const onPress = (press: PointerEvent, index: number) => {
    const { id } = (rows[index] as Row).node;
    setCursor(undefined);
    if (hasMod(press)) return toggle(id);
    if (press.shiftKey) return choose(index, true);
    if (!selected.has(id)) editor.select([id]);
    startDrag(press, () => editor.select([id]));
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== ref.current || !rows.length) return;
    const row = rows[current];
    const step = { ArrowDown: current + 1, ArrowUp: current - 1, Home: 0, End: Infinity }[event.key];
    const next = step === undefined ? undefined : clamp(step, 0, rows.length - 1);
    if (next !== undefined && hasMod(event)) setCursor(rows[next]?.node.id);
    else if (next !== undefined) choose(next, event.shiftKey);
    else if (row && event.key === " " && (cursor || hasMod(event))) toggle(row.node.id);
    else if (!row || hasMod(event)) return;
    else if (event.key === "ArrowRight") {
      if (row.open) choose(current + 1, false);
      else setOpen(row.node.id, true, event.altKey);
    } else if (event.key === "ArrowLeft") {
      if (row.open) setOpen(row.node.id, false, event.altKey);
      else if (row.depth) choose(indexOf(row.node.parent), false);
    } else if (event.key === "Enter") editor.ui.renaming.value = row.node.id;
    else if (event.key === " ") editor.viewport.reveal(selection);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  const onContextMenu = (event: MouseEvent) => {
    if (event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    editor.ui.contextMenu.value = { x: event.clientX, y: event.clientY };
  };

  // A slot in a closed instance has no row.
  const receiving = drop?.relation === "inside" && tree.lineage(drop.target).find((id) => indexOf(id) >= 0);
  const crafted = new Set(editor.agents.value.flatMap((agent) => agent.nodes));
  const drawn = Array.from(rows.slice(view.first, view.first + view.count), (_, at) => view.first + at);
  // The current row stays drawn: it names the focus, and may hold a half-typed name.
  if (current >= 0 && !drawn.includes(current)) drawn[current < view.first ? "unshift" : "push"](current);
  return (
    <>
      {!rows.length && (
        <p class="hint centred">{query ? `No layer matches “${query}”.` : "Layers appear here as you draw."}</p>
      )}
      <div
        ref={ref}
        class="tree"
        role="tree"
        tabIndex={0}
        hidden={!rows.length}
        aria-label="Layers"
        aria-multiselectable
        aria-activedescendant={current < 0 ? undefined : prefix + currentId}
        onScroll={measure}
        onBlur={() => setCursor(undefined)}
        onKeyDown={onKeyDown}
        onContextMenu={onContextMenu}
        onPointerDown={(event) =>
          event.target === ref.current && event.offsetX < event.currentTarget.clientWidth && editor.select([])
        }
      >
        <div style={{ height: `${rows.length * ROW_HEIGHT}px` }}>
          {drawn.map((index) => {
            const row = rows[index] as Row;
            const { id } = row.node;
            return (
              <LayerRow
                key={id}
                domId={prefix + id}
                row={row}
                top={index * ROW_HEIGHT}
                selected={selected}
                current={index === current}
                crafted={crafted.has(id)}
                receiving={receiving === id}
                onPress={(press) => onPress(press, index)}
                onToggle={(deep) => setOpen(id, !row.open, deep)}
                onRenamed={() => ref.current?.focus()}
              />
            );
          })}
          {drop && drop.relation !== "inside" && (
            <div
              class="drop-line"
              style={{ top: `${drop.row * ROW_HEIGHT}px`, left: `${22 + drop.depth * INDENT}px` }}
            />
          )}
        </div>
      </div>
    </>
  );
}
