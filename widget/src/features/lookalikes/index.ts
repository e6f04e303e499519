import { register } from "../../editor/tables";
import { repeatActions, SimilarCounter } from "./actions";

register({ actions: repeatActions, panels: [{ id: "similar-counter", place: "dialog", View: SimilarCounter }] });
