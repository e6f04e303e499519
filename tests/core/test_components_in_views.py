"""What the editor needs of components: instances as copies of mains, small pictures, and the reset of one field."""

from kits import BUTTON, CARD, DIALOG, define, layer, place, words


def test_a_duplicated_main_is_an_instance_only_when_asked(design):
    main = define(design, CARD, BUTTON, DIALOG)
    design.call("show_option", nodeId=main, props={"danger": True})
    [plain] = design.call("duplicate_nodes", ids=[main])["ids"]
    reply = design.edit("duplicate_nodes", ids=[main], instances=True)
    [copy] = reply["ids"]
    document = design.stored.document
    assert "component" not in document[plain]
    assert (document[copy]["component"], document[copy]["props.danger"]) == (main, True)
    assert words(design, copy) == words(design, main)
    assert set(reply["idMap"].values()) == set(document.subtree(copy))
    assert document[copy]["layout.x"] > document[main]["layout.x"]


def test_mains_inside_a_duplicated_frame_become_instances(design):
    frame = place(design, "<div style='display:flex'><p>Before</p><div layer-name='Chip'><p>Hi</p></div></div>")
    main = layer(design, frame, "Chip")
    design.call("create_component", nodeId=main)
    [copy] = design.edit("duplicate_nodes", ids=[frame], instances=True)["ids"]
    assert design.stored.document[layer(design, copy, "Chip")]["component"] == main
    assert words(design, copy) == ["Before", "Hi"]


def test_a_picture_is_taken_again_only_when_an_instance_would_look_different(design):
    main = define(design, BUTTON)
    records = design.call("dump_document")["records"]
    first = design.call("get_component_picture", componentId=main)
    assert first["width"] > first["height"] > 0
    assert design.call("dump_document")["records"] == records

    def is_taken():
        return "width" in design.call("get_component_picture", componentId=main, knownLook=first["look"])

    place(design, "<p>Elsewhere</p>")
    design.call("move_nodes", moves=[{"id": main, "dx": 50}])
    design.call("show_option", nodeId=main, props={"size": "s"})
    design.call("update_styles", nodes=[{"id": main, "style": {"opacity": 0.5}}])
    assert not is_taken()
    design.call("update_prop", nodeId=main, prop="label", default="Send")
    assert is_taken()


def test_one_layers_difference_is_reset_without_those_inside_it(design):
    main = define(design, CARD)
    badge = layer(design, main, "Badge")
    design.call("show_option", nodeId=main, props={"tone": "alert"})
    design.call("update_styles", nodes=[{"id": id, "style": {"opacity": 0.5}} for id in (main, badge)])
    design.edit("reset_option", ids=[main], fields=["style.opacity"], deep=False)
    assert [design.stored.document[id].get("style.opacity") for id in (main, badge)] == [None, 0.5]


def test_a_picture_lies_on_the_tile_of_the_mode_unless_it_would_be_faint_there(design):
    made = [
        define(design, {"name": ink, "html": f"<p style='color:{ink}'>Words</p>"}) for ink in ("white", "gray", "black")
    ]

    def on_dark():
        return [design.call("get_component_picture", componentId=main)["onDark"] for main in made]

    assert on_dark() == [True, False, False]
    design.call("set_variables", variables={"paper": {"Light": "#fff", "Dark": "#000"}})
    design.call("set_variable_mode", mode="Dark")
    assert on_dark() == [True, True, False]


def test_a_component_that_fills_the_window_is_as_wide_as_one_on_the_bare_canvas(design):
    def width(main, **args):
        return design.node(design.call("create_instance", componentId=main, **args)["id"])["worldRect"]["width"]

    shell = define(design, {"name": "Shell", "html": "<div style='min-height:100vh'><slot>Hi</slot></div>"})
    phone = define(design, {"name": "Phone", "html": "<div style='min-height:100vh;width:390px'><slot>Hi</slot></div>"})
    hero = define(design, {"name": "Hero", "html": "<div style='height:100vh'><p>Hi</p></div>"})
    frame = place(design, "<div style='width:600px'><p>Before</p></div>")
    assert [width(shell), width(shell, parentId=frame), width(phone)] == [1280, 600, 390] and width(hero) < 100
    assert design.call("get_component_picture", componentId=shell)["width"] == 1280


def test_a_merge_names_the_components_that_each_side_added(design):
    define(design, CARD)
    design.call("create_branch", name="Idea")
    define(design, BUTTON, DIALOG)
    design.call("switch_branch", name="main")
    define(design, BUTTON)
    [warning] = design.call("merge_branch", name="Idea")["warnings"]
    assert "Each side added its own “Button”, and" in warning
