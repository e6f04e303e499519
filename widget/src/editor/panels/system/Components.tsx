import { useState } from "preact/hooks";
import { destinationOfSelection } from "../../clipboard/insert";
import { show } from "../../clipboard/transfer";
import { creationArgs } from "../../placement";
import { useAnswer } from "../answer";
import { useEditor } from "../context";
import { Button, IconButton } from "../controls/Button";
import { Icon } from "../controls/Icon";
import { ask } from "../controls/Question";
import { Section } from "../inspector/Section";

export function Components() {
  const editor = useEditor();
  const components = useAnswer("get_components", {}, editor.version.value)?.components ?? [];
  const insert = async (componentId: string) => {
    const { place, at } = destinationOfSelection(editor, [componentId]);
    const { where, position } = creationArgs(editor, place, at);
    const made = await editor.call("create_instance", { componentId, ...where, ...position });
    show(editor, made ? [made.id] : []);
  };
  return (
    <Section title="Components">
      {components.map(({ id, name, instances, library, description }) => (
        <div key={id} class="listed reused">
          <button type="button" aria-label={`Insert ${name}`} data-tip={description} onClick={() => insert(id)}>
            <Icon name="component" />
            <span class="grow">{name}</span>
          </button>
          <span class="hint">{library ?? (instances || "")}</span>
          {!library && <IconButton icon="locate" label={`Go to ${name}`} onClick={() => editor.goTo(id)} />}
        </div>
      ))}
      {!components.length && <p class="hint">Right-click a layer and choose Create component to reuse it.</p>}
    </Section>
  );
}

export function Libraries() {
  const editor = useEditor();
  const [looks, lookAgain] = useState(0);
  const libraries = useAnswer("list_libraries", {}, `${looks} ${editor.theme.value}`)?.libraries ?? [];
  const change = async (tool: "enable_library" | "update_library" | "disable_library", library: string) => {
    await editor.call(tool, { library });
    lookAgain(looks + 1);
  };
  const publish = () =>
    ask(editor, {
      title: "Publish as a library",
      hint: "Other documents on this server can then use its variables and components.",
      fields: [{ label: "Library name", value: libraries.find((each) => each.own)?.name }],
      confirm: "Publish",
      async submit([name]) {
        const published = await editor.call("publish_library", { name });
        if (published) editor.toast(`Published version ${published.version} of ${published.name}.`);
        lookAgain(looks + 1);
        return published;
      },
    });
  const refresh = <IconButton icon="refreshCw" label="Look for libraries" onClick={() => lookAgain(looks + 1)} />;
  return (
    <Section title="Libraries" buttons={refresh}>
      {libraries.map(({ name, enabled, own, missing, updateAvailable }) => (
        <fieldset key={name} class="listed" aria-label={name}>
          <span class="grow">{name}</span>
          {(own || missing) && <span class="hint">{own ? "This document" : "File missing"}</span>}
          {updateAvailable && <Button onClick={() => change("update_library", name)}>Update</Button>}
          {!own && (
            <Button onClick={() => change(enabled ? "disable_library" : "enable_library", name)}>
              {enabled ? "Disable" : "Enable"}
            </Button>
          )}
        </fieldset>
      ))}
      <Button onClick={publish}>Publish this document…</Button>
    </Section>
  );
}
