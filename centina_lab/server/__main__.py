"""How a client starts the private server of a root."""

import sys

if __name__ == "__main__":
    # Jupyter imports jsonschema, which would spend half of the start on this optional grammar for IRIs.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]

    from centina_lab.server.private import main

    main(sys.argv[1])
