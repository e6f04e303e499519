"""An export of several sets, in the folders that fastlane's deliver and supply read."""

from web_host import image_bytes


def add(design, *presets, page=None):
    for preset in presets:
        size = {"preset": preset} if preset else {"width": 400, "height": 400}
        design.call("create_artboard", name="Home", page=page, **size)


def names(design, **args):
    """The files and warnings of an export of thumbnails, which are quick to take and which no store would."""
    reply = design.call("export_all", **{"dir": "out", "scale": 0.02, "overwrite": True, "layout": "stores", **args})
    warnings = [each for each in reply["warnings"] if "no picture of" not in each]
    return [each["name"] for each in reply["files"]], warnings


def test_each_set_has_its_own_numbers_and_its_stores_folders(design):
    add(design, "ios-6-9", "ipad-13", "ios-6-9-landscape", None)
    design.call("create_page", name="Play")
    add(design, "play-phone", "play-phone", "play-tablet-10", "play-feature", page="Play")
    design.call("add_locales", locales=["he", "zh-Hans", "de", "de-AT", "fa"])
    files, warnings = names(design, locales=["he"])
    assert files == [
        "he/ios-6-9-01-home.png",
        "he/ipad-13-01-home.png",
        "he/ios-6-9-02-home.png",
        "other-he-01-home.png",
        "android/iw-IL/images/phoneScreenshots/01-home.png",
        "android/iw-IL/images/phoneScreenshots/02-home.png",
        "android/iw-IL/images/tenInchScreenshots/01-home.png",
        "android/iw-IL/images/featureGraphic.png",
    ]
    assert warnings == [] and all((design.folder / "out" / name).is_file() for name in files)
    assert names(design, locales=["he"], page="Play") == (files[4:], [])

    files, warnings = names(design, presets=["ipad-13", "play-feature"], locales=["he", "zh-Hans", "de", "de-AT", "fa"])
    assert [name.replace("/images/featureGraphic.png", "").replace("-01-home.png", "") for name in files] == [
        *("he/ipad-13", "android/iw-IL", "zh-Hans/ipad-13", "android/zh-CN", "de-DE/ipad-13", "android/de-DE"),
        *("ipad-13-de-AT", "play-feature-de-AT", "ipad-13-fa", "android/fa"),
    ]
    assert len(warnings) == 3 and all("no listing" in each for each in warnings)
    assert names(design, locales=["he"], page="Play", layout="locales")[0][0] == "he/05-home.png"
    assert "They are" in design.refused("export_all", presets=["mac"])


def test_one_set_keeps_the_plain_folders_unless_asked(design):
    add(design, *["play-phone"] * 9)
    [first] = design.call("list_artboards")["artboards"][:1]
    files, [too_many, misplaced] = names(design, artboardIds=[first["id"]], layout=None)
    assert files == ["en-US/01-home.png"] and "takes 8 screenshots" in too_many and "layout: 'fastlane'" in misplaced
    files, _ = names(design, artboardIds=[first["id"]], layout="stores")
    assert files == ["android/en-US/images/phoneScreenshots/01-home.png"]


def test_a_fastlane_folder_has_each_picture_where_its_uploader_looks(design):
    add(design, "watch", "play-feature", "web-mobile")
    design.call("create_artboard", name="Max", width=1320, height=2868)
    design.call("add_locales", locales=["ja"])
    warnings = design.call("export_all", layout="fastlane", locales=["ja"])["warnings"]
    files = sorted(file.relative_to(design.folder).as_posix() for file in design.folder.rglob("*.png"))
    assert warnings == [] and files == [
        "fastlane/metadata/android/ja-JP/images/featureGraphic.png",
        "fastlane/other-artboards/other-ja-01-home.png",
        "fastlane/screenshots/ja/ios-6-9-01-max.png",
        "fastlane/screenshots/ja/watch-01-home.png",
    ]


def test_what_a_store_would_refuse_is_a_warning(design):
    add(design, *["watch"] * 11, "mac", "play-phone", "play-feature")
    ids = [each["id"] for each in design.call("list_artboards")["artboards"]][-4:]
    reply = design.call("export_all", scale=0.5, artboardIds=ids)
    assert [each["name"] for each in reply["files"]] == [f"en-US/{number}-home.png" for number in range(11, 15)]
    assert [each.partition(". ")[0] for each in reply["warnings"]] == [
        "The App Store takes 10 screenshots of a size, and the design has 11 for Apple Watch 46 mm.",
        "The App Store takes no picture of 208×248 for Apple Watch 46 mm",
        "Google Play takes no picture of 512×250 for Google Play feature graphic",
        "These folders suit fastlane's deliver, which refuses or misfiles what is not for the App Store: “Home”",
    ]


def test_a_person_gets_every_warning_and_hears_of_each_empty_device(design):
    (design.folder / "red.png").write_bytes(image_bytes("red"))
    design.call("create_artboard", width=100, height=100)
    devices = [{"type": "device", "name": f"Phone {number}"} for number in range(25)]
    filled, hidden, tapped, *empty = design.call("add_elements", elements=devices)["ids"]
    design.call("update_element", id=filled, screenshotSrc="red.png")
    design.call("set_visibility", ids=[hidden], visible=False)
    design.call("add_element", type="gesture", parentId=tapped)
    notices = design.view().reply("export_all", {"save": False})["notices"]
    assert [each["id"] for each in notices] == [tapped, *empty]
    assert notices[0]["text"] == "The device “Phone 2” on “Screen 1” has no screenshot."
