# Sourced by start and test, from the repository's root: brings .venv, the editor and the browser up to date.
# EXTRAS names the optional dependencies to install.

if [ ! -x .venv/bin/python ]; then
  for python in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 ""; do
    if [ -z "$python" ]; then
      echo "Centina Lab needs Python 3.11 or later. Install it, or name it: PYTHON=/path/to/python $0" >&2
      exit 1
    fi
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
  done
  "$python" -m venv .venv || { rm -rf .venv; exit 1; }
fi
PATH="$PWD/.venv/bin:$PATH"
export PATH

stamp=".venv/installed-$EXTRAS"
if ! cmp -s pyproject.toml "$stamp"; then
  echo "Installing Centina Lab into .venv …" >&2
  python -c 'import pip' 2>/dev/null || python -m ensurepip >/dev/null
  python -m pip install --quiet --disable-pip-version-check --editable ".[$EXTRAS]"
  cp pyproject.toml "$stamp"
fi
python scripts/build_widget.py
centina doctor --fix --quiet
