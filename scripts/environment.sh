# Sourced by start and test, from the repository's root: brings .venv and the editor up to date.
# EXTRAS names the optional dependencies to install.

programs=.venv/bin
if [ "${OS:-}" = Windows_NT ]; then # In Git Bash.
  programs=.venv/Scripts
fi

if [ ! -x "$programs/python" ]; then
  for python in "${PYTHON:-python3}" python3.15 python3.14 python3.13 python3.12 python3.11 python ""; do
    if [ -z "$python" ]; then
      echo "Centina Lab needs Python 3.11 or later. Install it, or name it: PYTHON=/path/to/python $0" >&2
      exit 1
    fi
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
  done
  "$python" -m venv .venv || { rm -rf .venv; exit 1; }
fi
PATH="$PWD/$programs:$PATH"
export PATH
# Only the modules that get used are compiled, on first import, and that must be kept.
unset PYTHONDONTWRITEBYTECODE

pip_install() {
  python -m pip install --quiet --disable-pip-version-check "$@"
}

# uv is many times quicker, but does not read pip's settings, so whoever has chosen an index stays with pip.
install_with_uv() {
  ! python -m pip config list | grep -qE '\.(index-url|no-index)=' &&
    pip_install uv &&
    uv pip install --quiet --python .venv --editable ".[$EXTRAS]"
}

stamp=".venv/installed-$EXTRAS"
if ! cmp -s pyproject.toml "$stamp"; then
  echo "Installing Centina Lab into .venv …" >&2
  python -c 'import pip' 2>/dev/null || python -m ensurepip >/dev/null
  install_with_uv || pip_install --no-compile --editable ".[$EXTRAS]"
  cp pyproject.toml "$stamp"
fi
# An editable install copies this folder once. The stamp above does not see it change.
installed=.venv/share/jupyter/labextensions/centina-lab
if ! diff -r labextension "$installed" >/dev/null 2>&1; then
  rm -rf "$installed"
  mkdir -p "$installed"
  cp -R labextension/. "$installed"
fi
python scripts/build_widget.py
