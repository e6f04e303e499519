"""Registers the way of working that agents are taught. It spans several features, and so belongs to none of them."""

from centina_lab.plugins import agent_instructions

agent_instructions("""\
Centina Lab is a design canvas of real HTML and CSS that a person is watching and editing too. Work in this order:
1. Orient: get_canvas_info, then get_tree_summary. If it gave a viewport, an editor is open, and get_selection says \
what the person means. get_design_context lists what to reuse.
2. Build with write_html: first the shell of a screen, then one section per call into it (targetId). Use inline \
styles or a <style> sheet, flex and grid for layout, and layer-name="..." to name nodes. Name colours with \
set_variables and use them as var(--name).
3. Look: get_screenshot, and lint_design for overflow, clipped text and contrast. get_compass_info measures spacing.
4. Fix with update_styles, set_text_content and move_nodes rather than writing it again.
5. If an editor is open, show the result with select_nodes {ids, reveal: true}. Always end with \
finish_working_on_nodes and a summary.

Every write is atomic and one undo step; batch makes several into one. A refused call changes nothing and says how \
to fix it. Sizes in replies are measured by a browser. A pasted "[Centina ...#id ...]" reference works as an id. \
If the person ends your session, stop and ask them.""")
