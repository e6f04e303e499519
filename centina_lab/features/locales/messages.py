"""The errors about languages and translations that a person can meet, in both voices."""

from centina_lab.plugins import MessageType

NO_SUCH_LOCALE = MessageType(
    "no-such-locale",
    agent="The document has no locale {given}.",
    fix="It has {known}; add_locales adds one.",
    person="The design has no language {given}. Add it with “Add languages…”.",
)
ONLY_BASE = MessageType(
    "only-base-language",
    agent="There is no locale but the base, {base}.",
    fix="add_locales adds some.",
    person="The design has no language but {base}. Add some with “Add languages…”.",
)
NO_LANGUAGE_GIVEN = MessageType(
    "no-language-given",
    agent="It names no language.",
    fix="Give locales, such as ['de-DE', 'ja'].",
    person="Type one or more language tags, such as de-DE or ja.",
)
NO_LANGUAGE_COLUMNS = MessageType(
    "no-language-columns",
    agent="The columns of {file} are {headings}.",
    fix="Its first row needs `node` or the base language's tag, and a tag such as de-DE for each language.",
    person="The columns of {file} are {headings}. Its first row needs the base language's tag, and a tag such as de-DE "
    "for each other language. “Export strings as CSV” makes such a file.",
)
NOT_TRANSLATED = MessageType(
    "provider-gave-no-translations",
    agent="The chat provider gave no translations for {code}: {answer}.",
    fix="Call it again, or pass auto: false and answer with set_translations.",
    person="The chat’s agent gave no translations for {code}. Try again, or use “Export strings as CSV”.",
)
CHANGED_ON_BOTH_SIDES = MessageType(
    "translation-changed-on-both-sides",
    agent="{code}: {layer!r} ({id}) in {frame!r} has changed in both the design and the file. The design's {kept!r} "
    "stays. The file has {words!r}, which replace: 'conflicts' takes.",
    person="{code}: “{layer}” in “{frame}” has changed both here and in the file. Yours stays: “{kept}”. The file has: "
    "“{words}”",
)
TRANSLATION_REPLACED = MessageType(
    "translation-replaced",
    agent="{code}: the file replaced the translation of {layer!r} ({id}) in {frame!r}, which may have been newer. It "
    "was {words!r}.",
    person="{code}: the file replaced the translation of “{layer}” in “{frame}”, which may have been newer. Undo takes "
    "the import back. It was: “{words}”",
)
TRANSLATION_RESTORED = MessageType(
    "translation-restored",
    agent="{code}: the file brought back {words!r}, which had been removed from {layer!r} ({id}) in {frame!r}.",
    person="{code}: the file brought back “{words}”, which had been removed from “{layer}” in “{frame}”. Undo takes "
    "the import back.",
)
TRANSLATION_LOCKED = MessageType(
    "translation-locked",
    agent="{code}: {layer!r} ({id}) in {frame!r} is locked, and was left as it is. The file has {words!r}.",
    person="{code}: “{layer}” in “{frame}” is locked, and was left as it is. The file has: “{words}”",
)
WORDS_NOT_LISTED = MessageType(
    "words-not-listed",
    agent="These stay in the base language: {names}. A layer has one string: its text, or else the first of its "
    "placeholder, alt and aria-label. Put other words on a layer of their own.",
    person="These stay in the base language: {names}. A layer has one string: its text, or else the first of its "
    "placeholder, alt and aria-label. Put other words on a layer of their own.",
)
