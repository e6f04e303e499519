"""A person takes the bookmarklet from the editor, copies a signed-in page with it, and pastes or drops that."""

import io
import random

from accessibility import serious_findings
from PIL import Image
from playwright.sync_api import expect
from real_editor import drop_file
from real_people import Person
from signed_in import BookmarkletTab, secrets_in, signed_in_site


def noise():
    """A picture that makes a copy too large for one call."""
    Image.frombytes("RGB", (1000, 800), random.Random(1).randbytes(2_400_000)).save(png := io.BytesIO(), "PNG")
    return png.getvalue()


def paste(editor):
    editor.page.bring_to_front()
    editor.stage.focus()
    editor.page.keyboard.press("ControlOrMeta+v")


def test_a_copied_page_is_pasted_or_dropped_as_one_step(editor, editor_server, tmp_path):
    page = editor.page
    editor.stage.focus()
    editor.press("ControlOrMeta+k")
    page.keyboard.type("bookmarklet")
    page.keyboard.press("Enter")
    link = page.get_by_role("link", name="Copy to Centina")
    link.click()
    expect(page.get_by_role("dialog")).to_contain_text("Drag it to the bookmarks bar")
    assert not serious_findings(page, "dialog")
    address = link.get_attribute("href")
    assert editor_server.token not in address
    page.get_by_role("button", name="Copy link").click()
    editor.until(lambda: editor.clipboard() == address)
    page.get_by_role("button", name="Done").click()

    with signed_in_site("<img src=/noise.png width=100>") as site:
        site.pages["/noise.png"] = noise()
        tab = BookmarkletTab(page.context.new_page(), address)
        tab.page.goto(f"{site.url}sign-in")
        tab.start()
        tab.choose("Copy page")
        text = tab.copied()
        with tab.page.expect_download() as download:
            tab.choose("Download")
        file = tmp_path / download.value.suggested_filename
        download.value.save_as(file)
        tab.page.close()

    paste(editor)
    [frame] = editor.until(editor.roots, 90)
    editor.until(lambda: editor.selection == [frame])
    editor.settle()
    assert editor.call("find_nodes", textValue="Your orders")["nodes"]
    stored = editor_server.root / editor.document
    editor.until(lambda: stored.exists() and "Your orders" in stored.read_text(encoding="utf-8"))
    assert not secrets_in(stored.read_text(encoding="utf-8"))
    editor.press("ControlOrMeta+z")
    editor.until(lambda: not editor.roots())

    page.evaluate("(text) => navigator.clipboard.writeText(text)", text[:5000])
    paste(editor)
    expect(page.get_by_text("The copy of the page is cut short")).to_be_visible()
    assert not editor.roots()

    drop_file(page, (700, 300), file)
    [frame] = editor.until(editor.roots, 90)
    editor.until(lambda: editor.selection == [frame])


def test_a_paste_without_the_server_waits_for_it(editor, editor_server):
    person = Person(editor, editor_server)
    person.reload_through_a_switch()
    with signed_in_site() as site:
        tab = BookmarkletTab(editor.page.context.new_page(), editor.call("get_bookmarklet", link=True)["link"])
        tab.page.goto(f"{site.url}sign-in")
        tab.start()
        tab.choose("Copy page")
        tab.copied()
        tab.page.close()
    with person.offline():
        paste(editor)
        expect(person.status).to_contain_text("1 unsaved")
    editor.until(lambda: editor.call("find_nodes", textValue="Your orders")["nodes"], 90)
