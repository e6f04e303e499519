"""Three actors who make seeded calls on one design, and the rules that must hold after each call.

Nothing here has to be told about a new feature. Its writing tools are called with arguments made from their schemas,
and its kinds, references and derived fields are read from the core's tables.
"""

import itertools
import re
from collections import Counter

from arbitrary import Arbitrary

from centina_lab.core.model.derived import complete, derive
from centina_lab.core.model.document import Document, Draft
from centina_lab.core.model.instances import own_layers, stored_records
from centina_lab.core.model.integrity import assemble, record_fault
from centina_lab.core.model.invariants import derived_in
from centina_lab.core.model.kinds import KINDS, field_named, inner_name, unit_of
from centina_lab.core.model.limits import MAX_DEPTH
from centina_lab.core.model.props import choices_of, props_of
from centina_lab.core.model.records import OVERRIDES, stored_parent
from centina_lab.core.model.references import REFERENCES, links_in
from centina_lab.core.model.renames import Renames, named_in, names_of
from centina_lab.core.model.slots import shown_instead
from centina_lab.core.tools.registry import Effect, all_tools

DECISIONS = ("revert_run", "merge_branch", "restore_version", "decide_preview")
"""What a person may decide for locked layers too."""

FOOT = "<div><slot name='foot'></slot></div>"
SHEET = {
    "name": "Sheet",
    "props": {"heading": "Sheet", "loud": False},
    "html": "<style>[data-loud] x-panel{color:red}</style>"
    "<div><x-panel data-prop-title='heading'><slot>Blank</slot></x-panel></div>",
}


def panel(padding, foot):
    """The arguments that define a component with most sorts of prop."""
    css = f"div{{padding:{padding}px}} [data-tone=alert] h2{{color:red}} [data-badge][data-tone=alert]{{opacity:.5}}"
    html = f"<div><h2 data-prop='title'></h2><x-dot data-prop='icon' data-if='badge'/><slot>Empty</slot>{foot}</div>"
    props = {"tone": ["plain", "alert"], "title": "Title", "badge": False, "icon": "Dot"}
    return {"name": "Panel", "props": props, "html": f"<style>{css}</style>{html}"}


def writing_tools():
    return [tool for tool in all_tools().values() if tool.effect is Effect.WRITE]


class Moves:
    """Calls that mostly succeed, with values that no other call uses, aimed where the actors meet."""

    def __init__(self, chance):
        self.chance, self.numbers, self.clip = chance, itertools.count(11), None

    def pick(self, options, otherwise="missing"):
        options = list(options)
        return self.chance.choice(options) if options else otherwise

    def write(self, document, recent):
        """A write, half of the time on something that was just touched."""
        if self.chance.random() < 0.3:
            return self.component_write(document, recent)
        chance, pick, n = self.chance, self.pick, next(self.numbers)
        nodes = [id for page in document.pages() for id in document.subtree(page) if id != page]

        def node(fits=lambda record: True):
            fitting = [id for id in nodes if fits(document[id])]
            hot = [id for id in fitting if not recent.isdisjoint(id.split("~"))]
            return pick(hot if hot and chance.random() < 0.5 else fitting)

        def names(kind, field="name"):
            return sorted(document[id][field] for id in document.ids(kind))

        def style(**fields):
            return "update_styles", {"nodes": [{"id": node(), **fields}]}

        box, text = (node(lambda record, kind=kind: record["type"] == kind) for kind in ("box", "text"))
        main, instance = (node(lambda record, field=field: field in record) for field in ("componentKey", "component"))
        variable, page, color = pick(names("variable")), pick(document.pages()), f"#{n:06}"
        card = f"<div layer-name='Card {n}' style='padding:{n}px'><p>Title {n}</p><p>Body <b>{n}</b></p></div>"
        rows = "".join(
            f"<p data-key='{key}'>{key} {chance.choice([1, 1, n])}</p>" for key in "abc" if chance.random() < 0.7
        )
        generated = f"<div layer-name='Report'>{rows}</div>" + chance.choice(["", "<div layer-name='Extra'>More</div>"])
        old = document.get(one := node()) or {}
        bold = [{"tag": "b", "text": (document.get(text) or {}).get("text", "")}]
        locale, keyframes = pick(names("locale", "code")), pick([{"to": {"rotate": f"{n}deg"}}] * 3 + [None])
        shadows = [{**each, chance.choice(["blur", "x"]): n} for each in old.get("style.shadows", [{"y": n}])]
        state = {"on": chance.choice([":hover", ":focus"]), "css": {chance.choice(["color", "outline-color"]): color}}
        breakpoint = chance.choice(["Phone", "Tablet"])
        return pick(
            [
                ("write_html", {"html": card, "page": page}),
                ("write_html", {"html": card, "targetId": box}),
                ("write_html", {"html": card, "targetId": main, "mode": "replace"}),
                *[("write_html", {"html": generated, "key": "report"})] * 3,
                *[("set_text_content", {"texts": [{"id": text, "text": f"Words {n}"}]})] * 3,
                ("update_nodes", {"nodes": [{"id": text, "runs": bold}]}),
                style(layout={"rotation": n}),
                style(style={"radius": n}),
                style(style={"rawCss": {chance.choice(["caret-color", "accent-color"]): color}}),
                *[style(style={"fills": [{"type": "solid", "color": f"var(--{variable})"}]})] * 2,
                ("update_styles", {"nodes": [{"id": one, "style": {"shadows": shadows}}]}),
                ("update_styles", {"nodes": [{"id": one, "variants": [*old.get("variants", ()), state]}]}),
                ("move_nodes", {"moves": [{"id": node(), "parentId": pick([box, box, page])}]}),
                ("move_nodes", {"moves": [{"id": node(), "dx": n}]}),
                *[("delete_nodes", {"ids": [node()]})] * 2,
                ("update_styles", {"nodes": [{"id": node(), "layout": {"width": n}}], "breakpoint": breakpoint}),
                ("move_nodes", {"moves": [{"id": node(), "parentId": box}], "visibleOrder": True, "breakpoint": 390}),
                ("set_visibility", {"ids": [node()], "visible": chance.random() < 0.5, "breakpoint": breakpoint}),
                ("duplicate_nodes", {"ids": [node()]}),
                ("group_nodes", {"ids": [node()]}),
                ("ungroup_nodes", {"ids": [box]}),
                ("set_visibility", {"ids": [node()], "visible": chance.random() < 0.6}),
                ("copy_nodes", {"ids": [node()]}),
                ("paste_nodes", {"clip": self.clip or "", "parentId": pick([box, page])}),
                pick([("create_page", {}), ("duplicate_page", {"page": page}), ("delete_page", {"page": page})]),
                ("add_guides", {"guides": [{"axis": "v", "position": n}], "page": page}),
                ("create_component", {"nodeId": box}),
                *[("create_instance", {"componentId": main, "parentId": pick([box, page, page])})] * 2,
                ("swap_instance", {"ids": [instance], "componentId": main}),
                ("detach_instance", {"ids": [instance]}),
                ("set_variables", {"variables": {pick("xyz"): color}}),
                ("set_variables", {"variables": {variable: color}, "mode": pick(["Dark", "Dim"])}),
                ("set_variables", {"variables": {variable: f"var(--{pick(names('variable'))})"}}),
                ("set_variables", {"variables": {"label": f"Label {n}"}}),
                ("bind_variable", {"ids": [text], "field": "text", "variable": "label"}),
                ("set_variable_mode", {"mode": pick(["Dark", "Dim"]), "nodeId": pick([box, None])}),
                ("create_collection", {"name": "Variables", "modes": ["Light", *chance.sample(["Dark", "Dim"], 1)]}),
                ("rename_variable", {"name": variable, "newName": pick(["x", "y", "z", "w"])}),
                ("rename_mode", dict(zip(("mode", "newName"), chance.sample(["Dark", "Dim", "Dusk"], 2), strict=True))),
                ("delete_variables", {"names": [variable], "force": True}),
                ("set_shared_styles", {"text": {pick("AB"): {pick(["fontSize", "letterSpacing"]): n}}}),
                ("set_shared_styles", {"effect": {"C": {"shadows": [{"y": n, "color": f"var(--{variable})"}]}}}),
                ("apply_shared_style", {"ids": [pick([text, box])], "name": pick(["A", "B", "C", None])}),
                ("rename_shared_style", dict(zip(("name", "newName"), chance.sample("AB", 2), strict=True))),
                ("delete_shared_styles", {"names": [pick("ABC")]}),
                ("annotate", {"notes": [{"node": node(), "text": f"Note {n}"}]}),
                ("connect_nodes", {"fromId": node(), "toId": node()}),
                ("add_locales", {"locales": [pick(["de", "fr"])]}),
                ("remove_locales", {"locales": [locale]}),
                ("set_translations", {"locale": locale, "translations": [{"id": text, "text": f"Wort {n}"}]}),
                ("set_animations", {"animations": [{"name": "spin", "keyframes": keyframes}]}),
                ("animate_nodes", {"nodes": [{"id": node(), **pick([{"animation": "spin"}, {"enter": "fade"}])}]}),
            ]
        )

    def component_write(self, document, recent):
        """A write to props, options or slots."""
        chance, pick, n = self.chance, self.pick, next(self.numbers)
        nodes = [id for page in document.pages() for id in document.subtree(page) if id != page]

        def node(fits):
            fitting = [id for id in nodes if fits(id, document[id])]
            hot = [id for id in fitting if not recent.isdisjoint(id.split("~"))]
            return pick(hot if hot and chance.random() < 0.5 else fitting)

        def some_values(main):
            props = props_of(document.get(main) or {})
            others = {"text": [f"Value {n}"], "swap": ["Dot", "Ring"], "image": [""]}
            return {
                prop["name"]: pick([*(choices_of(prop) or others[prop["type"]]), None])
                for prop in chance.sample(props, min(len(props), 2))
            }

        main = node(lambda id, record: "componentProps" in record)
        instance = node(lambda id, record: "componentProps" in (document.get(record.get("component", "")) or ()))
        slot = node(lambda id, record: "slot" in record and "~" in id)
        inside = pick(own_layers(document, main) if main in document else ())
        stored = node(lambda id, record: "~" not in id)
        listed = props_of(document.get(main) or {})
        prop = pick(listed, {"name": "tone"})
        shown = {each["name"]: pick(choices_of(each)) for each in listed if choices_of(each)}
        renamed = {pick(prop.get("options", ())): f"option{n}"}
        content = pick([f"<p>Content {n}</p>", f"<x-panel><p>Inner {n}</p></x-panel>", "<x-dot/>"])
        rerun = (
            f"<div><x-panel title='{pick(['One', n])}'>{pick(['', content, '<p slot=foot>Foot</p>'])}</x-panel></div>"
        )
        return pick(
            [
                ("define_component", panel(n if chance.random() < 0.5 else 1, pick([FOOT, FOOT, ""]))),
                ("define_component", SHEET),
                ("write_html", {"html": f"<x-sheet>{content}</x-sheet>"}),
                *[("write_html", {"html": content, "targetId": slot})] * 2,
                *[("write_html", {"html": rerun, "key": "panels"})] * 2,
                *[("move_nodes", {"moves": [{"id": stored, "parentId": slot}]})] * 2,
                ("paste_nodes", {"clip": self.clip or "", "parentId": slot}),
                *[
                    (
                        "set_props",
                        {
                            "instances": [
                                {
                                    "id": instance,
                                    "props": some_values((document.get(instance) or {}).get("component", "")),
                                }
                            ]
                        },
                    )
                ]
                * 3,
                ("create_instance", {"componentId": main, "props": some_values(main)}),
                *[("show_option", {"nodeId": main, "props": pick([shown, shown, {}])})] * 2,
                *[("update_styles", {"nodes": [{"id": inside, "style": {"radius": n}}]})] * 2,
                ("reset_option", {"ids": [main]}),
                ("show_option_grid", {"nodeId": main}),
                ("add_prop", {"nodeId": inside, "name": f"p{n}", "type": pick(["text", "switch"]), "bind": True}),
                ("update_prop", {"nodeId": main, "prop": prop["name"], **pick([{"name": f"p{n}"}, {"index": 0}])}),
                ("update_prop", {"nodeId": main, "prop": prop["name"], "renameOptions": renamed}),
                ("update_prop", {"nodeId": main, "prop": prop["name"], "type": pick(["choice", "switch", "text"])}),
                ("remove_prop", {"nodeId": main, "prop": prop["name"]}),
                ("bind_prop", {"nodeId": inside, "prop": pick([prop["name"], None])}),
                ("set_slot", {"nodeId": inside, "name": pick([f"slot{n}", None])}),
            ]
        )

    def registered_write(self, document):
        tool = self.pick(writing_tools())
        arbitrary = Arbitrary(self.chance, 0, stored_records(document.records))
        if tool.name != "batch":
            return tool.name, arbitrary.arguments(tool)
        calls = [self.write(document, set()), self.lock(document), self.write(document, set())]
        return "batch", {"calls": [{"tool": name, "args": args} for name, args in calls if name != "copy_nodes"]}

    def lock(self, document):
        locked = sorted(document.ids("locked"))
        if locked and self.chance.random() < 0.6:
            return "set_locked", {"ids": [self.pick(locked)], "locked": False}
        return "set_locked", {"ids": [self.pick(sorted(document.ids("node")))], "locked": True}


class History:
    """What the checks remember about one branch: who last wrote each field, and every target that has existed."""

    def __init__(self, targets=()):
        self.edits, self.targets, self.states = {}, set(targets), {}
        self.person_saw = 0


class Actors:
    def __init__(self, design, chance):
        self.design, self.chance, self.moves = design, chance, Moves(chance)
        self.person = design.view()
        kind = chance.choice(["agent", "cell", "person"])
        hello = (
            {"view": "other", "person": {"username": "other", "name": "Other"}} if kind == "person" else {"kind": kind}
        )
        self.links = [design, design.another(**hello), self.person]
        self.open = design.hosted.host._workspace.documents[design.path]
        self.branch = dict.fromkeys(self.links)
        self.histories, self.bases = {None: History()}, {}
        self.transactions = {}
        self.recent, self.log, self.counts = set(), [], Counter()

    def stored(self, branch):
        return (self.open.branches[branch] if branch else self.open).stored

    def prepare(self):
        """Start from a design in which most writes find something to work on."""
        first, second, _ = self.links
        card = "<div layer-name='{0}' style='padding:8px'><p>{0} title</p><p>{0} body</p></div>"
        ids = self.call(first, "write_html", {"html": "".join(map(card.format, "ABC"))})["ids"]
        self.call(second, "set_variables", {"variables": {"x": "#000001", "y": "#000002", "label": "Label"}})
        self.call(first, "create_component", {"nodeId": ids[0]})
        self.call(self.person, "create_instance", {"componentId": ids[0]})
        icons = ({"name": name, "html": f"<i><b layer-name='Sign'>{name}</b></i>"} for name in ("Dot", "Ring"))
        for component in (*icons, panel(1, FOOT), SHEET):
            self.call(first, "define_component", component)
        self.call(second, "write_html", {"html": "<x-panel tone='alert'><p>Content</p></x-panel><x-sheet/>"})

    def step(self):
        chance, link = self.chance, self.chance.choice(self.links)
        stored = self.stored(self.branch[link])
        kinds = {"write": 46, "registered": 10, "late": 4, "undo": 14, "redo": 5, "revert": 6, "finish": 4}
        kinds |= {"lock": 4, "branch": 4, "merge": 5, "version": 2, "transaction": 2, "preview": 2}
        [kind] = chance.choices(list(kinds), list(kinds.values()))
        if kind == "write":
            self.call(link, *self.moves.write(stored.document, self.recent))
        elif kind == "registered":
            self.call(link, *self.moves.registered_write(stored.document))
        elif kind == "late":
            self.late_write()
        elif kind == "undo":
            steps = [each.step for each in stored.journal.standing_steps(None, None)]
            self.call(link, "undo", {"step": chance.choice(steps)} if steps and chance.random() < 0.3 else {})
        elif kind == "redo":
            self.call(link, "redo", {})
        elif kind == "revert":
            self.call(
                link, "revert_run", {"run": self.moves.pick([run.number for run in stored.journal.runs.newest(4)], 1)}
            )
        elif kind == "finish":
            self.call(self.design, "finish_working_on_nodes", {})
        elif kind == "lock":
            self.call(link, *self.moves.lock(stored.document))
        elif kind == "version":
            versions = [each.id for each in stored.journal.versions.named()]
            self.call(link, "restore_version", {"version": self.moves.pick(versions, 1)})
        elif kind == "transaction":
            self.transaction_step(link)
        elif kind == "preview":
            self.preview_step(link)
        elif kind == "branch" or not self.bases:
            self.start_branch(link)
        else:
            self.merge(link, chance.choice(sorted(self.bases)))

    def call(self, link, tool, args, *, on=..., made_at=None, **options):
        """Make one call, and check every rule. Gives its result, or `None` if it was refused."""
        branch = self.branch[link] if on is ... else on
        stored, history = self.stored(branch), self.histories[branch]
        before, rev = Document(stored.document.records), stored.rev
        history.states[rev] = before
        if link is self.person:
            history.person_saw = options.get("saw", rev)
        run_entries = []
        if tool == "revert_run" and (run := stored.journal.runs.find(args["run"])):
            run_entries = list(stored.journal.standing_in(run))
        reply = link.start(tool, args, **options)()
        self.log.append((self.links.index(link), branch, tool, args, options, reply.get("result", reply.get("error"))))
        after, result = stored.document, reply.get("result")
        for notice in reply.get("notices", ()):
            check_person_can_read(notice["text"], before, after)
        if "saw" in options and tool == "set_text_content" and args["texts"][0]["id"] in history.states[options["saw"]]:
            check_words_kept(args["texts"][0], reply, after)
        if "error" in reply:
            assert reply["error"]["code"] != "error", reply["error"]["message"]
            assert after.records == before.records, "a refused call changed the design"
            self.counts["refused by a lock"] += "locked" in reply["error"]["message"]
            return None
        if tool == "copy_nodes":
            self.moves.clip = result["clip"]
        if stored.rev == rev:
            return result
        [entry] = stored.journal.since(rev)
        self.counts[tool] += 1
        self.counts["late"] += "saw" in options
        self.counts["conflicts"] += bool(isinstance(result, dict) and result.get("conflicts"))
        self.recent = set(entry.diff)
        check_whole(after, history.targets)
        before = with_names_of(after, before)
        if entry.kind == "edit":
            taken_back, passed = run_entries, set()
        else:
            steps = [each for each in stored.journal.since(entry.step - 1) if each.step == entry.step][:-1]
            taken_back = steps[-1:] if entry.kind == "redo" else [each for each in steps if each.kind == "edit"]
            then = history.states.get(taken_back[-1].rev)
            passed = set(then.ids("locked")) if then else set()
        if not (entry.actor.kind == "person" and tool in DECISIONS):
            check_locks(before, after, passed | unlocked_by(tool, args))
        if taken_back:
            author, first = taken_back[0].actor.id, taken_back[0].rev
            later = [edit for edit in history.edits.values() if edit.rev > first and edit.actor != author]
            check_kept(later, before, after, result)
        elif (saw := options.get("saw", made_at)) is not None:
            later = [edit for edit in history.edits.values() if edit.rev > saw and edit.actor != entry.actor.id]
            check_kept(later, before, after, result)
        elif "key" in args and tool == "write_html":
            check_rerun([edit for edit in history.edits.values() if edit.is_polish], before, after, result)
        elif tool == "paste_nodes":
            # What is pasted into a slot takes the place of its fallback, whose layers are not stored.
            assert stored_records(before.records).keys() <= after.records.keys() or result["ids"][0] in args["clip"]
        if entry.kind == "undo" and entry.actor.kind == "person" and taken_back[0].actor.kind == "person":
            assert taken_back[0].actor.id in (entry.actor.id, "person"), "a person undid another's step"
        if entry.kind == "undo":
            # A record that outlives the undo of its making stays only for those who use it.
            undone = {each.rev for each in taken_back}
            history.edits = {key: edit for key, edit in history.edits.items() if edit.field or edit.rev not in undone}
        remember(history, entry, before, is_rerun="key" in args)
        return result

    def late_write(self):
        """The person edits what the design looked like a few revisions ago, as after a lost connection."""
        history = self.histories[self.branch[self.person]]
        saw = self.moves.pick([rev for rev in history.states if rev >= history.person_saw][-5:], None)
        if saw is not None:
            self.call(self.person, *self.moves.write(history.states[saw], self.recent), saw=saw)

    def transaction_step(self, link):
        """Commit the actor's open transaction, or else begin one and write in it. Others act in between."""
        stored = self.stored(self.branch[link])
        if link in self.transactions:
            id, rev = self.transactions.pop(link)
            self.call(link, "commit_transaction", {"transaction": id}, made_at=rev)
        elif begun := self.call(link, "begin_transaction", {}):
            self.transactions[link] = begun["transaction"], stored.rev
            self.call(link, *self.moves.write(stored.document, self.recent), transaction=begun["transaction"])

    def preview_step(self, link):
        """Keep the active preview, or else propose one."""
        stored = self.stored(self.branch[link])
        if preview := stored.journal.proposals.active:
            if not self.call(link, "decide_preview", {"id": preview.id, "decision": "keep"}, made_at=preview.rev):
                link.call("decide_preview", id=preview.id, decision="discard")
            return
        change = self.moves.pick(
            [{"action": "remove"}, {"action": "update", "text": f"Try {next(self.moves.numbers)}"}]
        )
        target = self.moves.pick(sorted(stored.document.ids("node")))
        self.call(link, "place_preview", {"instruction": "Try this", "target": target, **change})

    def start_branch(self, link):
        name = f"Branch {next(self.moves.numbers)}"
        link.call("create_branch", name=name)
        id = self.open.branch_list.named(name).id
        self.log.append((self.links.index(link), None, "create_branch", id))
        self.branch[link], self.histories[id] = id, History(self.histories[None].targets)
        self.bases[id] = stored_records(self.open.stored.document.records)

    def merge(self, link, branch):
        name, side = self.open.branch_list.by_id[branch].name, self.chance.choice(["main", "main", "branch"])
        main, theirs = (Document(self.stored(each).document.records) for each in (None, branch))
        self.histories[None].targets |= self.histories[branch].targets
        conflicts = self.person.call("diff_branch", name=name, pictures=False)["conflicts"]
        self.log.append(conflicts)
        choices = {each["key"]: side for each in conflicts}
        result = self.call(link, "merge_branch", {"name": name, "choices": choices}, on=None)
        if result is None:
            return
        assert result["merged"]
        self.counts["merges with conflicts"] += bool(conflicts)
        base, merged = self.bases.pop(branch), self.open.stored.document
        base = stored_records(with_names_of(merged, Document(base)).records)
        main, theirs = with_names_of(merged, main), with_names_of(merged, theirs)
        contested = contested_by(conflicts, main, theirs)
        for own_side, records in (("main", main), ("branch", theirs)):
            edits = edits_between(base, records)
            if side != own_side:
                edits = [edit for edit in edits if not contested(edit)]
            told = result if side == "main" or not conflicts else {"warnings": ["The choice decides."]}
            check_kept(edits, records, merged, told)
        for each in (each for each in self.links if self.branch[each] == branch):
            each.call("switch_branch", name="main")
            self.branch[each] = None


class Edit:
    """What someone did to one field, or with an empty field, that they made or deleted the record."""

    def __init__(self, id, field, old, new, rev=0, actor="", is_polish=False):
        self.id, self.field, self.rev, self.actor, self.is_polish = id, field, rev, actor, is_polish
        self.deletes = not field and new is None
        self.clears = bool(field) and new is None and not isinstance(old, dict | list)
        self.added = leaves(new) - leaves(old) if field else set()
        if field == "runs":  # Its words are those of `text`, which is an edit of its own.
            self.added = {leaf for leaf in self.added if leaf[0][-1] != "text"}

    def __repr__(self):
        return f"{self.id} {self.field or ('deleted' if self.deletes else 'made')} {self.added} (rev {self.rev})"


def leaves(value, path=()):
    """The scalars in a value, each with the keys that lead to it. Positions in lists do not count."""
    if isinstance(value, dict):
        return {leaf for key, each in value.items() for leaf in leaves(each, (*path, key))}
    if isinstance(value, list):
        return {leaf for each in value for leaf in leaves(each, path)}
    return set() if value is None else {(path, value)}


def edits_in(id, old, new, **about):
    if old is None or new is None:
        return [Edit(id, "", old, new, **about)]
    fields = [name for name in {**old, **new} if old.get(name) != new.get(name)]
    return [Edit(id, name, old.get(name), new.get(name), **about) for name in fields]


def with_names_of(document, other):
    """Another state, with the names that variables and modes have in a document."""
    draft = Draft(other)
    Renames.between(names_of(named_in(other)), names_of(named_in(document))).apply(draft)
    derive(draft, edited=False)
    return Document({id: record for id, record in (other.records | draft.changed).items() if record})


def edits_between(base, document):
    now = stored_records(document.records)
    return [edit for id in {**base, **now} for edit in edits_in(id, base.get(id), now.get(id))]


def contested_by(conflicts, *documents):
    """Gives a function that says whether an edit may lose with these conflicts: it is in one, or hangs on one."""
    fields = {(each["id"], name) for each in conflicts for name in unit_of(each.get("field", ""))}
    whole = {id for id, field in fields if field in ("", "place", "component", "componentKey", "modes")}
    stored = [stored_records(document.records) for document in documents]
    size = -1
    while size < len(whole):
        size = len(whole)
        for document, records in zip(documents, stored, strict=True):
            for id, record in records.items():
                links = (link for reference in REFERENCES for link in links_in(reference, id, record))
                needed = {
                    part.id for link in links for part in link.reference.target.supports(document, link.key) or ()
                }
                if ("place" in record and stored_parent(record) in whole) or needed & whole:
                    whole.add(id)
                elif id in whole and "place" in record:
                    whole.update(needed)
    return lambda edit: edit.id in whole or (edit.id, edit.field) in fields


def check_rerun(edits, before, after, result):
    """What was done by hand stays, unless a conflict names its node, or says that something went."""
    named = {each["id"] for each in result.get("conflicts", ())}
    something_went = result["warnings"] or any(each["field"] == "children" for each in result.get("conflicts", ()))
    unexplained = [
        edit
        for edit in edits
        if edit.id not in named and not (something_went and (edit.id not in after or edit.field.startswith(OVERRIDES)))
    ]
    check_kept(unexplained, before, after, result)


def check_words_kept(written, reply, after):
    """The words of a late edit are in the design, or have gone back to their author."""
    is_in_design = any(record.get("text") == written["text"] for record in after.records.values())
    was_given_back = any(notice.get("words") == written["text"] for notice in reply.get("notices", ()))
    assert is_in_design or was_given_back or "error" in reply, f"{written} is lost"


def remember(history, entry, before, *, is_rerun):
    """An undo or a revert makes no new choice: it only ends the earlier one."""
    is_choice = entry.kind == "edit" and entry.reverts is None
    is_polish = entry.label in ("update_styles", "set_text_content", "update_nodes", "annotate") and not is_rerun
    for id, (old, new) in entry.diff.items():
        if old is None or new is None:
            history.edits = {key: edit for key, edit in history.edits.items() if key[0] != id}
        for edit in edits_in(id, old, new, rev=entry.rev, actor=entry.actor.id, is_polish=is_polish):
            history.edits.pop((id, edit.field), None)
            # `before` has the new names, so a field that has only followed a rename is nobody's choice.
            if is_choice and not (edit.field and (before.get(id) or {}).get(edit.field) == new[edit.field]):
                history.edits[id, edit.field] = edit


def check_kept(edits, before, after, result):
    """Each of these edits that stood before a call still stands. A deletion may give way if the reply says so."""
    was_told = result.get("conflicts") or result.get("warnings")
    for edit in edits:
        old, new = before.get(edit.id), after.get(edit.id)
        kind = KINDS[(old or new or {"kind": "node"})["kind"]]
        if kind.derived or (kind.hidden and edit.deletes):
            continue
        if edit.deletes:
            assert old or not new or was_told, f"{edit} came back with no conflict"
        elif old and not edit.field:
            assert new, f"{edit} is gone"
        elif old is None or edit.field in derived_in(before, old):
            continue
        elif edit.clears:
            assert edit.field in old or edit.field not in (new or ()) or was_told, f"{edit} is set again"
        elif edit.added:
            assert new, f"{edit} is gone with its record"
            standing = edit.added & leaves(old.get(edit.field))
            if edit.field == "place":
                standing &= leaves(old["place"][0])
            # An override may have followed its layer's successor.
            is_override = edit.field.startswith(OVERRIDES)
            homes = (
                [name for name in new if inner_name(name) == inner_name(edit.field)] if is_override else [edit.field]
            )
            kept = {leaf for name in homes for leaf in leaves(new.get(name))}
            assert standing <= kept or _is_pointer(old, edit.field), f"{edit} is gone: {new}"


def _is_pointer(record, field):
    return any(each.kind == record["kind"] and each.field == field and each.target.is_node for each in REFERENCES)


def unlocked_by(tool, args):
    calls = args.get("calls", ()) if tool == "batch" else ()
    return {id for call in calls if call["tool"] == "set_locked" for id in call["args"]["ids"]}


def check_locks(before, after, passed):
    """Nothing in a locked node has changed, except for locks and what is derived."""
    old_records, new_records = stored_records(before.records), stored_records(after.records)

    def content(records, document, id):
        ignored = {"locked", "place", *derived_in(before, old_records[id])}
        # An override may follow its layer's successor.
        fields = sorted(repr((inner_name(name), value)) for name, value in records[id].items() if name not in ignored)
        return fields, document.parent(id), [child for child in document.children(id) if child in records]

    for lock in set(before.ids("locked")) - passed:
        for id in (id for id in before.subtree(lock) if id in old_records):
            assert id in new_records, f"the locked {id} is gone"
            assert content(old_records, before, id) == content(new_records, after, id), f"the locked {id} has changed"


def check_whole(document, targets):
    """The design would open again as it is, and nothing in it points at what is gone."""
    records = stored_records(document.records)
    assert not [(id, fault) for id, record in records.items() if (fault := record_fault(record))]
    assert complete(assemble(records)).records == document.records, "it would open differently"
    assert all(len(document.lineage(id)) <= MAX_DEPTH + 1 for id in document.ids("node"))
    for id, record in records.items():
        assert record["kind"] in KINDS
        if record["kind"] == "node":
            undeclared = [name for name in record if name not in ("kind", "place") and not field_named("node", name)]
            assert not undeclared, f"{id} has fields that nothing declares"
        if "runs" in record and "bindings.text" not in record:
            assert _words(record["runs"]).split() == record["text"].split(), f"{id} has two texts"
    for reference in REFERENCES:
        for link in (link for id, record in records.items() for link in links_in(reference, id, record)):
            exists = reference.target.supports(document, link.key) is not None
            if reference.target.is_node:
                # An override of a fallback waits while content takes its place.
                shown = shown_instead(document, link.key) if link.field.startswith(OVERRIDES) else link.key
                assert exists == (shown in document), f"the table is wrong about {link.key}"
            if exists:
                targets.add((link.id, link.key))
            else:
                has_existed = (link.id, link.key) in targets
                assert not (reference.required or has_existed), f"{link.id} {link.field} dangles: {link.key}"


def _words(runs):
    return "".join("\n" if run.get("tag") == "br" else run.get("text") or _words(run.get("runs", ())) for run in runs)


def check_person_can_read(text, *documents):
    text = re.sub(r"\[.*\]|\{.*\}", "", text)  # A malformed value that the caller gave is quoted as it is.
    words = set(text.replace("~", " ").translate(str.maketrans(dict.fromkeys(".,:;()'“”", " "))).split())
    words -= {record.get("name") for document in documents for record in document.records.values()}
    assert not any(id in words for document in documents for id in document.records if id != "document"), text
    assert not words & {name for name in all_tools() if "_" in name}, text
