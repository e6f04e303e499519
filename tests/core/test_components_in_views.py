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
