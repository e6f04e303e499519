"""`centina doctor`, with a download host and a package manager that the test sets up."""

import os
import shutil

from systems import linux_only
from web_host import web_host


def test_a_setting_that_names_no_browser_is_the_problem(machine):
    report = machine.run("doctor", status=1, CENTINA_BROWSER="no-such-browser").stdout
    assert [line.split()[1] for line in report.splitlines() if line.startswith("PROBLEM")] == ["Browser"]
    assert "no-such-browser" in report


@linux_only("elsewhere a browser is also found off the PATH")
def test_fix_falls_back_from_the_download_to_the_package_manager_to_a_message(machine):
    (programs := machine.folder / "bin").mkdir()
    browser = machine.environment["CENTINA_BROWSER"]
    with web_host() as host:
        bare = {
            "PATH": str(programs),
            "CENTINA_BROWSER": "",
            "PLAYWRIGHT_BROWSERS_PATH": str(machine.folder / "none"),
            **dict.fromkeys(("PLAYWRIGHT_DOWNLOAD_HOST", "PLAYWRIGHT_CHROMIUM_DOWNLOAD_HOST"), f"http://{host.host}"),
            **dict.fromkeys(("no_proxy", "NO_PROXY"), "127.0.0.1"),
        }
        assert "doctor --fix" in machine.run("doctor", status=1, **bare).stdout
        assert not host.hits
        assert "Install Chromium, Chrome or Edge" in machine.run("doctor", "--fix", status=1, **bare).stdout
        assert host.hits

        launcher = machine.folder / "chromium"
        launcher.write_text(f'#!/bin/sh\nPATH="{os.environ["PATH"]}" exec "{browser}" "$@"\n')
        (programs / "apt-get").write_text(f'#!/bin/sh\n[ "$1" = update ] || /bin/ln -s "{launcher}" "{programs}"\n')
        (programs / "apt-cache").write_text("#!/bin/sh\n")  # As on Ubuntu, whose package only asks for a snap.
        for program in (launcher, *programs.iterdir()):
            program.chmod(0o755)
        assert "None could be installed" in machine.run("doctor", "--fix", status=1, **bare).stdout

        # A browser that does not start is no reason to do without one that does.
        shutil.copy(shutil.which("false"), programs / "chromium-headless-shell")
        (programs / "apt-cache").write_text('#!/bin/sh\n[ "$2" != chromium ] || echo "chromium | 156"\n')
        assert str(programs / "chromium") in machine.run("doctor", "--fix", **bare).stdout
