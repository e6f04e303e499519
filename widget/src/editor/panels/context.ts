import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Editor } from "../editor";

export const EditorContext = createContext<Editor | null>(null);

export const useEditor = () => useContext(EditorContext) as Editor;
