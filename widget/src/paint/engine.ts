// Which engine draws the page, for the few differences that no feature test shows.

/** Safari, every browser on an iPhone, and WebKitGTK. */
export const IS_WEBKIT = navigator.vendor === "Apple Computer, Inc.";

/** Firefox. The others say "like Gecko". */
export const IS_GECKO = navigator.userAgent.includes("Gecko/");
