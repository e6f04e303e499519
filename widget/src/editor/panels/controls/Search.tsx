import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "./Icon";

export const matchesWords = (query: string, text: string) =>
  query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.toLowerCase().includes(word));

export interface Choice {
  key: string;
  content: ComponentChildren;
  choose(): void;
}

interface SearchListProps {
  label: string;
  find(query: string): Choice[];
  onQuery?(query: string): void;
}

/** A search box over a list: the focus stays in the box while the arrow keys walk the choices. */
export function SearchList({ label, find, onQuery }: SearchListProps) {
  const [query, setQuery] = useState("");
  const [wanted, setActive] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  const id = useId();
  const choices = find(query.trim());
  const active = Math.min(wanted, choices.length - 1);
  useLayoutEffect(() => list.current?.children[active]?.scrollIntoView({ block: "nearest" }), [active]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "ArrowDown") setActive((active + 1) % choices.length || 0);
    else if (event.key === "ArrowUp") setActive((active || choices.length) - 1);
    else if (event.key === "Enter" && !event.isComposing) choices[active]?.choose();
    else return;
    event.preventDefault();
  };
  return (
    <>
      <div class="search-box">
        <Icon name="search" />
        <input
          class="input"
          data-autofocus
          role="combobox"
          aria-label={label}
          aria-expanded={choices.length > 0}
          aria-controls={id}
          aria-activedescendant={choices.length ? `${id}-${active}` : undefined}
          placeholder={label}
          spellcheck={false}
          value={query}
          onKeyDown={onKeyDown}
          onInput={(event) => {
            setQuery(event.currentTarget.value);
            setActive(0);
            onQuery?.(event.currentTarget.value.trim());
          }}
        />
      </div>
      <div ref={list} id={id} class="choices" role="listbox" aria-label="Results" hidden={!choices.length}>
        {choices.map((choice, at) => (
          // biome-ignore lint/a11y: the combobox holds the focus and takes the keys
          <div
            key={choice.key}
            id={`${id}-${at}`}
            role="option"
            aria-selected={at === active}
            onPointerMove={() => setActive(at)}
            onClick={choice.choose}
          >
            {choice.content}
          </div>
        ))}
      </div>
      {!choices.length && query && <p class="hint centred">Nothing matches “{query}”.</p>}
    </>
  );
}
