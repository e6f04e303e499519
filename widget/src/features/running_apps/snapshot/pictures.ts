/** Images, and the elements that become images: canvases, videos and embedded files. */

import { hasBox, parentOf, rectOf } from "./dom";
import type { Files } from "./files";
import type { Row } from "./format";
import { recordingOf } from "./recording";

/** A picture as a `data:` address, or nothing if its pixels are from another origin. */
export function drawn(source: CanvasImageSource, width: number, height: number, type?: string): string | undefined {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  try {
    canvas.getContext("2d")?.drawImage(source, 0, 0, width, height);
    return canvas.toDataURL(type, 0.95);
  } catch {
    return undefined;
  }
}

/** Gives an image the one source that the browser chose. */
export function readImage(image: HTMLImageElement, row: Row, files: Files): void {
  const { attrs } = row;
  const { currentSrc, naturalWidth, naturalHeight, ownerDocument } = image;
  const isResponsive = "srcset" in attrs || parentOf(image)?.localName === "picture";
  const mayBeRevoked = currentSrc.startsWith("blob:") && !recordingOf(ownerDocument)?.blobs.has(currentSrc);
  const copy = mayBeRevoked && naturalWidth ? drawn(image, naturalWidth, naturalHeight) : undefined;
  const address = currentSrc || attrs.src || attrs.srcset?.trim().split(/,?\s/)[0];
  if (copy) attrs.src = files.add(copy);
  else if (address) attrs.src = files.want(address, image.baseURI, ownerDocument);
  for (const name of ["srcset", "sizes", "loading", "decoding"]) delete attrs[name];
  if (!isResponsive || !naturalWidth) return;
  // A dense picture is drawn smaller than its pixels, and a <source> may have a size of its own.
  const hasSize = "width" in attrs || "height" in attrs;
  const sized = Array.from(parentOf(image)?.children ?? []).some((each) => each.matches("source[width]"));
  if (sized) Object.assign(attrs, { width: `${image.width}`, height: `${image.height}` });
  else if (!hasSize && image.width === naturalWidth) attrs.width = `${naturalWidth}`;
}

/** Takes what a canvas or a video shows. Returns false if only a screenshot could. */
export function readPixels(element: Element, row: Row, files: Files): boolean {
  const { width, height } = rectOf(element);
  if (!hasBox(element) || !width || !height) return true;
  let picture: string | undefined;
  if (row.tag === "canvas") {
    const canvas = element as HTMLCanvasElement;
    if (!canvas.width || !canvas.height) return true;
    picture = drawn(canvas, canvas.width, canvas.height);
    // WebGL and WebGPU clear their picture once it is on screen. Only the recorder can say which context a canvas has.
    const isBlank = picture === drawn(new Image(), canvas.width, canvas.height);
    const recording = recordingOf(canvas.ownerDocument);
    if (isBlank) return recording !== undefined && !recording.cleared.has(canvas);
  } else if (row.tag === "video") {
    const video = element as HTMLVideoElement;
    const showsPoster = video.poster && !video.played.length && !video.currentTime;
    if (showsPoster) row.picture = files.want(video.poster, video.baseURI, video.ownerDocument);
    if (showsPoster || video.readyState < video.HAVE_CURRENT_DATA) return !video.controls;
    picture = drawn(video, video.videoWidth, video.videoHeight, "image/jpeg");
  }
  if (picture) row.picture = files.add(picture);
  return picture !== undefined && !("controls" in row.attrs);
}
