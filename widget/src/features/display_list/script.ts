// The entry of a script of its own, so that only an export pays for loading it.
export { PartShot } from "./parts";
export { fontProbes, letterPictures } from "./probes";
export { displayList } from "./walk";
