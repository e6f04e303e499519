"""How Chromium is started."""

# A full Chromium draws its toolbar with web pages of its own even when headless, which more than doubles its start.
_WINDOW_PAGES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton"
)
# Only the last --disable-features counts, so this repeats what we need of Playwright's.
_SERVICES = (
    "PaintHolding,HttpsUpgrades,DestroyProfileOnBrowserClose,LensOverlay,MediaRouter,OptimizationHints,Translate,"
    "NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch,msForceBrowserSignIn"
)

LEAN = (
    f"--disable-features={_WINDOW_PAGES},{_SERVICES}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    # The headless shell would hint fallback fonts harder than a browser with a window does.
    "--font-render-hinting=slight",
)
SEALED = (*LEAN, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server")
PROXIED = (
    *SEALED,
    # WebRTC would send UDP past the proxy. The headless shell and a full Chromium spell the switch differently.
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    # A script that eats memory crashes its own tab before the machine runs short.
    "--js-flags=--max-old-space-size=1024",
    # This lets a screenshot reach past the window. The usual way, captureBeyondViewport, resets the default fonts.
    # Only the last --blink-settings counts, so the mouse is Playwright's again.
    "--blink-settings=mainFrameClipsContent=false,"
    "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
)


def _noto(*suffixes: str) -> dict[str, str]:
    """A leading comma has Chromium take the first family that is installed."""

    def first_of(style: str, last: str) -> str:
        return ",".join(("", *(f"Noto {style} {suffix}" for suffix in suffixes), last))

    serif = "Times New Roman"
    return {
        "standard": first_of("Sans", serif),
        "serif": first_of("Serif", serif),
        "sansSerif": first_of("Sans", "Arial"),
    }


LINUX_SCRIPT_FONTS = {
    "Jpan": _noto("JP", "CJK JP") | {"fixed": "Noto Sans Mono CJK JP"},
    "Hang": _noto("KR", "CJK KR"),
    "Hans": _noto("SC", "CJK SC"),
    "Hant": _noto("TC", "CJK TC"),
    "Deva": _noto("Devanagari"),
}
"""A full Chromium's defaults. The headless shell has none, so it fakes bold and mixes Chinese forms into Japanese."""
