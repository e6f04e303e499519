"""The files that make a folder a Vite project: its packages, and the settings of the compiler and the linter."""

from __future__ import annotations

import json
from typing import Any, NamedTuple

from centina_lab.features.exporter.code.model import Project, Target
from centina_lab.features.exporter.code.writers.javascript import imports, literal, module
from centina_lab.features.exporter.code.writers.layout import Doc, listed, printed
from centina_lab.features.exporter.styles import slug


class _Tools(NamedTuple):
    """What one framework needs. Packages are by name, with their versions."""

    dependencies: dict[str, str]
    plugin: tuple[str, str]
    linter: dict[str, str]
    types: dict[str, str]
    compiler: dict[str, Any]


_ESLINT = {"@eslint/js": "^10.0.0", "eslint": "^10.0.0", "globals": "^17.0.0"}
_TYPESCRIPT = {"typescript": "~6.0.0", "typescript-eslint": "^8.60.0"}
_TAILWIND = {"@tailwindcss/vite": "^4.1.0", "tailwindcss": "^4.1.0"}
_TOOLS = {
    "react": _Tools(
        {"react": "^19.0.0", "react-dom": "^19.0.0"},
        ("@vitejs/plugin-react", "^6.0.0"),
        {**_ESLINT, "eslint-plugin-react-hooks": "^7.0.0", "eslint-plugin-react-refresh": "^0.5.0"},
        {"@types/react": "^19.0.0", "@types/react-dom": "^19.0.0"},
        {"jsx": "react-jsx"},
    ),
    "solid": _Tools(
        {"solid-js": "^1.9.0"},
        ("vite-plugin-solid", "^2.11.0"),
        # Newer releases of this plug-in are for Solid 2.
        {**_ESLINT, "@eslint/js": "^9.0.0", "eslint": "^9.22.0", "eslint-plugin-solid": "^0.14.5"},
        {},
        {"jsx": "preserve", "jsxImportSource": "solid-js"},
    ),
    "vue": _Tools(
        {"vue": "^3.5.0"},
        ("@vitejs/plugin-vue", "^6.0.0"),
        {**_ESLINT, "eslint-plugin-vue": "^10.0.0", "vue-eslint-parser": "^10.0.0"},
        {"vue-tsc": "^3.2.0"},
        {"jsx": "preserve", "jsxImportSource": "vue"},
    ),
}
_COMPILER = {
    "target": "ES2022",
    "lib": ["ES2022", "DOM", "DOM.Iterable"],
    "module": "ESNext",
    "moduleResolution": "bundler",
    "types": ["vite/client"],
    "strict": True,
    "noUnusedLocals": True,
    "noUnusedParameters": True,
    "verbatimModuleSyntax": True,
    "skipLibCheck": True,
    "noEmit": True,
}
_LINT_RULES = {
    "react": (
        ['reactHooks from "eslint-plugin-react-hooks"', 'reactRefresh from "eslint-plugin-react-refresh"'],
        ["reactHooks.configs.flat.recommended", "reactRefresh.configs.vite"],
    ),
    "solid": (['solid from "eslint-plugin-solid"'], ['solid.configs["flat/{preset}"]']),
    "vue": (['vue from "eslint-plugin-vue"'], ['vue.configs["flat/essential"]']),
}


def script_suffix(target: Target) -> str:
    """Return the suffix of a module that holds no markup."""
    return ".ts" if target.typescript else ".js"


def scaffold(project: Project, pages: list[str] | None = None) -> dict[str, str]:
    """Return the files around the sources. `pages` are the HTML files to build, if there is more than index.html."""
    target = project.target
    files = {
        "package.json": json.dumps(_package(project), indent=2) + "\n",
        f"vite.config{script_suffix(target)}": _vite_config(target, pages or []),
    }
    if target.framework != "html":
        files["eslint.config.js"] = _eslint_config(target)
    if target.typescript:
        options = {**_COMPILER, **_TOOLS[target.framework].compiler}
        rows = ",\n".join(f'    "{name}": {json.dumps(value)}' for name, value in options.items())
        files["tsconfig.json"] = f'{{\n  "compilerOptions": {{\n{rows}\n  }},\n  "include": ["src"]\n}}\n'
    return files


def _package(project: Project) -> dict[str, Any]:
    target = project.target
    scripts = {"dev": "vite", "build": "vite build", "preview": "vite preview"}
    dependencies: dict[str, str] = {}
    tools = {"vite": "^8.0.0", **(_TAILWIND if target.styling == "tailwind" else {})}
    if target.framework != "html":
        own = _TOOLS[target.framework]
        scripts["lint"] = "eslint ."
        dependencies |= own.dependencies
        tools |= {own.plugin[0]: own.plugin[1], **own.linter}
        if target.styling == "tailwind":
            dependencies["tailwind-merge"] = "^3.3.0"
        if target.typescript:
            tools |= _TYPESCRIPT | own.types
            scripts["typecheck"] = "vue-tsc" if target.framework == "vue" else "tsc"
            scripts["build"] = f"{scripts['typecheck']} && vite build"
    return {
        "name": slug(project.title) or "design",
        "private": True,
        "type": "module",
        "scripts": scripts,
        **({"dependencies": dict(sorted(dependencies.items()))} if dependencies else {}),
        "devDependencies": dict(sorted(tools.items())),
    }


def _vite_config(target: Target, pages: list[str]) -> str:
    plugins: dict[str, str] = (
        {} if target.framework == "html" else {target.framework: _TOOLS[target.framework].plugin[0]}
    )
    if target.styling == "tailwind":
        plugins["tailwindcss"] = "@tailwindcss/vite"
    lines = [f'import {name} from "{source}";' for name, source in sorted(plugins.items(), key=lambda each: each[1])]
    settings: list[Doc] = [f"plugins: [{', '.join(f'{name}()' for name in plugins)}]"]
    if pages:
        inputs: Doc = ["input: ", listed("[", [literal(page) for page in pages], "]")]
        settings.append(["build: ", listed("{", [["rolldownOptions: ", listed("{", [inputs], "}")]], "}")])
    config = printed(["export default defineConfig(", listed("{", settings, "}", broken=True), ");"])
    return module([*lines, imports(["defineConfig"], "vite")], config)


def _eslint_config(target: Target) -> str:
    sources, presets = _LINT_RULES[target.framework]
    sources = ['js from "@eslint/js"', *sources, '{ defineConfig, globalIgnores } from "eslint/config"']
    sources.append('globals from "globals"')
    shared = ["js.configs.recommended"]
    language: list[Doc] = ["globals: globals.browser"]
    if target.typescript:
        sources.append('tseslint from "typescript-eslint"')
        shared.append("tseslint.configs.recommended")
    shared += [each.format(preset="typescript" if target.typescript else "recommended") for each in presets]
    if target.framework == "vue" and target.typescript:
        language.append("parserOptions: { parser: tseslint.parser }")
    elif target.framework != "vue" and not target.typescript:
        language.append("parserOptions: { ecmaFeatures: { jsx: true } }")
    markup = "vue" if target.framework == "vue" else f"{script_suffix(target)[1:]}x"
    settings: list[Doc] = [
        f'files: ["**/*.{{{script_suffix(target)[1:]},{markup}}}"]',
        ["extends: ", listed("[", shared, "]")],
        ["languageOptions: ", listed("{", language, "}")],
    ]
    if target.framework == "vue":
        settings.append("// Components have the names that they have in the design.\n    " + _ONE_WORD_NAMES)
    entries: list[Doc] = ['globalIgnores(["dist"])', listed("{", settings, "}", broken=True)]
    config = printed(["export default defineConfig(", listed("[", entries, "]"), ");"])
    return module([f"import {each};" for each in sources], config)


_ONE_WORD_NAMES = 'rules: { "vue/multi-word-component-names": "off" }'
