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
