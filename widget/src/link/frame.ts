import { jupyterBaseUrl } from "./jupyter";

/**
 * Whether the page is only a frame for a notebook's outputs, as in VS Code and Colab.
 *
 * Such a frame is not what the person sees: it may be far taller than their window, and it cannot fill it.
 */
export const isOutputFrame = (): boolean => window.parent !== window && !jupyterBaseUrl();
