"""Registers the way of working that agents are taught. It spans several features, and so belongs to none of them."""

from centina_lab.plugins import agent_instructions

agent_instructions("""\
Centina Lab is a design canvas of real HTML and CSS that a person is watching and editing too. Work in this order:
1. Orient: get_canvas_info, then get_tree_summary. If it gave a viewport, an editor is open, and get_selection says \
what the person means. get_design_context lists what to reuse.
2. For an app with no components yet, run batch {calls: [{tool: "add_starter_kit"}]}. Its reply lists responsive \
components, which markup uses as <x-button label="Save"/>. define_component makes your own.
3. Build with write_html: a screen's shell, then one section per call into it (targetId). Use inline styles or a \
<style> sheet, flex and grid, and layer-name="..." to name nodes. Name colours with set_variables, for var(--name), \
and type with set_shared_styles, for text-style: Name.
4. Look: get_screenshot, and lint_design for overflow, clipped text and contrast. get_compass_info measures spacing.
5. Fix with update_styles, set_text_content and move_nodes rather than writing it again.
6. If an editor is open, show the result with select_nodes {ids, reveal: true}. export_code writes screens as a \
project. Always end with finish_working_on_nodes and a summary.
For an existing app: capture_page, edit, apply get_visual_changes to its code, then compare_page.

Every write is atomic and one undo step; batch makes several into one. A refused call changes nothing and says how \
to fix it. A pasted "[Centina ...#id ...]" reference works as an id. \
If the person ends your session, stop and ask them.""")
