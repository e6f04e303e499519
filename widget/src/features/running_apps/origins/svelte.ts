import { isLibrary, type Made, type Numbering, nameOfFile } from "./facts";

interface Location {
  file: string;
  line: number;
  column: number;
}

/** A block or a component's tag that was being rendered when an element was made. */
interface Entry extends Location {
  type: string;
  componentTag?: string;
  parent: Entry | null;
}

interface Meta {
  loc: Location;
  parent?: Entry | null;
}

const metaOf = (element: Element | null): Meta | undefined => element && Reflect.get(element, "__svelte_meta");

/** The tags of the components around an element, from the inside out. A snippet counts where it is written. */
function componentTags({ loc, parent }: Meta): Entry[] {
  const tags: Entry[] = [];
  // Each snippet that is being rendered hides the tags up to the file that it is written in.
  let [file, isHidden] = [loc.file, false];
  for (let entry = parent; entry; entry = entry.parent) {
    if (isHidden || entry.type === "render") isHidden = entry.file !== file;
    else if (entry.type === "component") {
      tags.push(entry);
      file = entry.file;
    }
  }
  return tags;
}

/** Reads what the development build of Svelte knows of an element. */
export function readSvelte(element: Element, numbering: Numbering): Made | undefined {
  const meta = metaOf(element);
  if (!meta?.loc) return undefined;
  const steps: (Location & { componentTag?: string })[] = [meta.loc, ...componentTags(meta)];
  const depth = steps.findIndex((each) => !isLibrary(each.file));
  const [written, used] = depth < 0 ? [] : steps.slice(depth);
  if (!written) return undefined;

  const placeOf = ({ file, line, column, componentTag }: typeof written) => {
    const tags = [componentTag ?? element.localName];
    return numbering.place(`${file}:${line}:${column}`, () => ({ kind: "svelte", file, line, column, tags }));
  };
  const outer = metaOf(element.parentElement);
  const around: unknown[] = [];
  for (let entry = outer?.parent; entry; entry = entry.parent) around.push(entry);
  const isTop = used ? !around.includes(used) : !outer;
  return {
    at: placeOf(written),
    component: nameOfFile(written.file),
    usedAt: used && !isLibrary(used.file) ? placeOf(used) : undefined,
    topOf: isTop ? numbering.instance(used ?? written.file) : undefined,
    inLibrary: depth > 0,
    isLibraryTop: depth > 0 && !around.includes(written),
  };
}
