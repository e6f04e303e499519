import { useRef, useState } from "preact/hooks";
import type { ComponentRow } from "../../../generated/replies";
import { actionById } from "../../actions/table";
import { tables } from "../../tables";
import { menuGroups } from "../commands";
import { useEditor } from "../context";
import { Button, IconButton, PlainButton } from "../controls/Button";
import { Icon } from "../controls/Icon";
import { MenuButton } from "../controls/MenuButton";
import { Section } from "../inspector/Section";
import { matching, partsOf, useComponents } from "./catalog";
import { dragComponent, insertComponent } from "./inserting";
import { Picture } from "./Picture";

const TILES = ".asset > button:first-child";

/** The rows under each key. Keys are in alphabetical order, but a search keeps its best match first. */
function grouped(rows: readonly ComponentRow[], isSearch: boolean, keyOf: (row: ComponentRow) => string) {
  const keys = [...new Set(rows.map(keyOf))];
  if (!isSearch) keys.sort((a, b) => a.localeCompare(b));
  return keys.map((key) => [key, rows.filter((row) => keyOf(row) === key)] as const);
}

/** The tile to which an arrow key leads. Groups leave gaps in the grid, so up and down go by what is on screen. */
function tileBeside(tiles: HTMLElement[], from: HTMLElement, key: string): HTMLElement | undefined {
  const at = tiles.indexOf(from);
  if (key === "ArrowLeft" || key === "ArrowRight") return tiles[at + (key === "ArrowLeft" ? -1 : 1)];
  const boxOf = (tile: HTMLElement) => tile.getBoundingClientRect();
  const { top, left } = boxOf(from);
  const ahead = key === "ArrowDown" ? tiles.slice(at + 1) : tiles.slice(0, at).reverse();
  const others = ahead.filter((tile) => boxOf(tile).top !== top);
  const row = others.filter((tile) => boxOf(tile).top === boxOf(others[0] as HTMLElement).top);
  return row.sort((a, b) => Math.abs(boxOf(a).left - left) - Math.abs(boxOf(b).left - left))[0];
}

/** The components of the design and of its libraries, to drag onto the canvas or to insert with a click or Enter. */
export function Assets() {
  const editor = useEditor();
  const all = useComponents();
  const [query, setQuery] = useState("");
  const search = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const found = matching(all ?? [], query.trim());
  const isSearch = !!query.trim();
  const tiles = () => [...(list.current?.querySelectorAll<HTMLElement>(TILES) ?? [])];

  const onSearchKey = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    if (event.key === "Escape" && query) setQuery("");
    else if (event.key === "ArrowDown") tiles()[0]?.focus();
    else if (event.key === "Enter" && isSearch && !event.repeat) tiles()[0]?.click();
    else return;
    event.preventDefault();
  };
  const onTileKey = (event: KeyboardEvent) => {
    if (!event.key.startsWith("Arrow")) return;
    const next = tileBeside(tiles(), event.currentTarget as HTMLElement, event.key);
    (next ?? (event.key === "ArrowUp" ? search.current : undefined))?.focus();
    event.preventDefault();
    event.stopPropagation();
  };
  const menu = <MenuButton icon="ellipsis" label="Component options" groups={() => menuGroups(editor, "components")} />;
  return (
    <Section title="Components" buttons={menu}>
      {!!all?.length && (
        <div class="field assets-search">
          <span class="prefix">
            <Icon name="search" />
          </span>
          <input
            ref={search}
            class="input"
            aria-label="Search components"
            placeholder="Search"
            spellcheck={false}
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
            onKeyDown={onSearchKey}
          />
          {query && <IconButton icon="x" label="Clear the search" onClick={() => setQuery("")} />}
        </div>
      )}
      <div ref={list} class="assets" hidden={!found.length}>
        {grouped(found, isSearch, ({ library = "" }) => library).map(([library, rows]) => (
          <fieldset key={library} aria-label={library ? `From ${library}` : "In this design"}>
            <h4>{library || "This design"}</h4>
            {grouped(rows, isSearch, ({ name }) => partsOf(name).group).map(([group, members]) => (
              <div key={group} class="asset-group">
                {group && <h5 class="hint">{group}</h5>}
                {members.map((row) => (
                  <Tile key={row.id} row={row} onKeyDown={onTileKey} />
                ))}
              </div>
            ))}
          </fieldset>
        ))}
      </div>
      {!!all?.length && !found.length && <p class="hint">No component matches “{query.trim()}”.</p>}
      {all?.length === 0 && <NoComponents />}
    </Section>
  );
}

function Tile({ row, onKeyDown }: { row: ComponentRow; onKeyDown(event: KeyboardEvent): void }) {
  const editor = useEditor();
  const { id, name, description, instances, library } = row;
  const wasDragged = useRef(false);
  const uses = instances === 1 ? "1 instance" : `${instances} instances`;
  const onPointerDown = (press: PointerEvent) => {
    wasDragged.current = false;
    dragComponent(editor, id, press, () => {
      wasDragged.current = true;
    });
  };
  return (
    <div class="asset">
      <PlainButton
        aria-label={`Insert ${name}`}
        data-tip={[name, description, uses].filter(Boolean).join(" · ")}
        onPointerDown={onPointerDown}
        onKeyDown={onKeyDown}
        onClick={({ detail }) => (detail && wasDragged.current ? undefined : insertComponent(editor, id))}
      >
        <Picture id={id} />
        <span class="grow">{partsOf(name).short}</span>
      </PlainButton>
      {!library && <IconButton icon="locate" label={`Go to ${name}`} onClick={() => editor.goTo(id)} />}
    </div>
  );
}

function NoComponents() {
  const editor = useEditor();
  const offered = tables.menuEntries.at("components").filter(({ icon }) => icon);
  return (
    <>
      <p class="hint">Right-click a layer and choose Create component to reuse it.</p>
      {offered.map(({ id, icon }) => (
        <Button key={id} icon={icon} onClick={() => actionById(id).run(editor)}>
          {actionById(id).label}
        </Button>
      ))}
    </>
  );
}
