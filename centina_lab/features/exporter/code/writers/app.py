"""Writes the files that start an app: its page, its entry, and the routes between its screens."""

from __future__ import annotations

from centina_lab.features.exporter.code.model import Node, Project, Unit
from centina_lab.features.exporter.code.writers import pages
from centina_lab.features.exporter.code.writers.calls import import_of
from centina_lab.features.exporter.code.writers.javascript import entry, imports, key, module
from centina_lab.features.exporter.code.writers.layout import HARD, Doc, Indent, listed, printed
from centina_lab.features.exporter.code.writers.scaffold import script_suffix

APP = "App"
"""The component that shows the screen which the address names."""

_ENTRIES = {
    "react": (
        [imports(["StrictMode"], "react"), imports(["createRoot"], "react-dom/client")],
        'createRoot(document.getElementById("{mount}"){sure}).render(\n'
        "  <StrictMode>\n    <{name} />\n  </StrictMode>,\n);",
    ),
    "solid": (
        [imports(["render"], "solid-js/web")],
        'render(() => <{name} />, document.getElementById("{mount}"){sure});',
    ),
    "vue": ([imports(["createApp"], "vue")], 'createApp({name}).mount("#{mount}");'),
}
_IS_ROUTE = """\
/** Any other hash is an anchor within the screen that shows. */
const isRoute = (hash{text}) => hash === "" || hash.startsWith("#/");"""
_ROUTERS = {
    "react": """\
export default function App() {{
  const [route, setRoute] = useState(location.hash);
  useEffect(() => {{
    function follow() {{
      if (isRoute(location.hash)) setRoute(location.hash);
    }}
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }}, []);
  const Screen = routes[decodeURI(route)] ?? {first};
  return <Screen />;
}}""",
    "solid": """\
export default function App() {{
  const [route, setRoute] = createSignal(location.hash);
  function follow() {{
    if (isRoute(location.hash)) setRoute(location.hash);
  }}
  addEventListener("hashchange", follow);
  onCleanup(() => removeEventListener("hashchange", follow));
  const screen = () => routes[decodeURI(route())] ?? {first};
  return <Dynamic component={{screen()}} />;
}}""",
    "vue": """\
const route = ref(location.hash);
const screen = computed(() => routes[decodeURI(route.value)] ?? {first});

function follow() {{
  if (isRoute(location.hash)) route.value = location.hash;
}}

addEventListener("hashchange", follow);
onUnmounted(() => removeEventListener("hashchange", follow));""",
}
_ROUTER_IMPORTS = {
    "react": ("react", ["useEffect", "useState"], "ComponentType"),
    "solid": ("solid-js", ["createSignal", "onCleanup"], "Component"),
    "vue": ("vue", ["computed", "onUnmounted", "ref"], "Component"),
}
IMPORTED_NAMES = frozenset(
    {APP, "StrictMode", "Dynamic", "Component", "ComponentType", "ComponentProps", "ReactNode", "Screen", "Props"}
    | {"Record", "Omit", "Number", "String", "Boolean", "React", "Object", "Fragment", "For", "Show"}
    | {"KeepAlive", "Slot", "Suspense", "Teleport", "Template", "Transition", "TransitionGroup"}
)
"""The names that the written code needs for itself."""


def markup_suffix(project: Project) -> str:
    """Return the suffix of the files that hold components."""
    return ".vue" if project.target.framework == "vue" else f"{script_suffix(project.target)}x"


def mount_id(project: Project) -> str:
    """Return an id for the element that the app is mounted in, which no layer has."""
    taken = {node.attrs.get("id") for unit in project.units() for node in unit.root.walk()}
    return next(id for id in ("root", "app", f"root-{len(taken)}") if id not in taken)


def app_files(project: Project) -> dict[str, str]:
    """Return index.html and the entry, and for several screens the router."""
    target = project.target
    top = project.screens[0] if len(project.screens) == 1 else Unit(APP, Node(""))
    entry_path = f"src/main{script_suffix(target) if target.framework == 'vue' else markup_suffix(project)}"
    mount = mount_id(project)
    lines, start = _ENTRIES[target.framework]
    name = "Screen" if top.name == "StrictMode" else top.name
    own = import_of(top, "src", project).replace(top.name, name, 1)
    inside: Doc = [HARD, f'<div id="{mount}"></div>', HARD, f'<script type="module" src="/{entry_path}"></script>']
    root = Node("html", dict(project.root_attrs))
    files = {
        "index.html": pages.document(root, project.title, [], ["<body>", Indent(inside), HARD, "</body>"]),
        entry_path: module(
            [*lines, 'import "./index.css";', own], start.format(name=name, mount=mount, sure="!" * target.typescript)
        ),
    }
    if len(project.screens) > 1:
        files[f"src/{APP}{markup_suffix(project)}"] = _router(project)
    return files


def _router(project: Project) -> str:
    framework, _, typescript = project.target
    package, names, component = _ROUTER_IMPORTS[framework]
    lines = [imports([*names, *[f"type {component}"] * typescript], package)]
    if framework == "solid":
        lines.append(imports(["Dynamic"], "solid-js/web"))
    lines += [import_of(each, "src", project) for each in project.screens]
    table = listed("{", [entry(key(f"#/{each.route}"), each.name) for each in project.screens], "}", broken=True)
    routes = printed(["const routes", f": Record<string, {component}>" * typescript, " = ", table, ";"])
    router = _ROUTERS[framework].format(first=project.screens[0].name)
    script = module(lines, routes, _IS_ROUTE.format(text=": string" * typescript), router)
    if framework != "vue":
        return script
    language = ' lang="ts"' * typescript
    return f'<script setup{language}>\n{script}</script>\n\n<template>\n  <component :is="screen" />\n</template>\n'
