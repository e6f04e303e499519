"""A screen that is written with Tailwind's classes, in names that versions 3 and 4 both have."""

SCREEN = """
<main class="mx-auto max-w-3xl space-y-6 bg-slate-50 p-6 text-slate-700">
  <header class="rounded-xl bg-gradient-to-r from-indigo-500 via-purple-500 to-pink-500 p-6 text-white md:to-amber-400">
    <h1 class="text-2xl font-bold tracking-tight md:text-4xl">Releases <span class="sr-only">of this year</span></h1>
    <p class="text-sm leading-6 text-white/80 md:text-lg">What has shipped, and what is next.</p>
  </header>
  <section class="grid gap-4 md:grid-cols-2">
    <article class="rounded-lg bg-white p-4 shadow-md ring-1 ring-black/5 md:order-last md:ring-sky-500">
      <h2 class="truncate text-lg font-semibold">A title that is much too long for the one line that it was given</h2>
      <p class="line-clamp-2 text-sm">Search finds words in attachments, in comments and in the titles of archived
        projects, and it shows the sentence around each of them, so that the right one is easy to pick.</p>
    </article>
    <article class="rounded-lg border border-dashed border-slate-300 p-4 shadow-lg shadow-indigo-500/40 md:shadow-xl">
      <span class="inline-block -translate-y-1 rotate-3 scale-95 font-mono md:translate-x-4 md:scale-110">v2.1</span>
      <div class="h-8 w-1/3 bg-emerald-400 blur-sm grayscale md:grayscale-0"></div>
      <div class="h-8 bg-gradient-to-b from-sky-200 from-10% to-transparent tabular-nums">1,150</div>
    </article>
  </section>
  <ul class="divide-y divide-slate-200 rounded-lg bg-white ring-2 ring-inset ring-slate-200">
    <li class="px-4 py-2">Import</li><li class="px-4 py-2">Export</li><li class="px-4 py-2">Sharing</li>
    <li class="px-4 py-2">History</li>
  </ul>
  <nav class="flex space-x-2 md:space-x-4">
    <a href="#all" class="rounded-md bg-indigo-600 px-3 py-2 text-white shadow ring-indigo-300 ring-offset-2
      transition duration-200 hover:-translate-y-0.5 hover:shadow-lg focus:ring-2">All</a>
    <a href="#new" class="px-3 py-2 underline transition-colors hover:text-indigo-600">New</a>
    <button class="relative border px-3 py-2 outline outline-2 outline-offset-2 outline-rose-500 before:absolute
      before:inset-x-0 before:top-0 before:h-1 before:bg-rose-500 before:content-['']">Follow</button>
  </nav>
  <details open class="group">
    <summary class="opacity-75 group-open:font-bold group-hover:underline">Earlier</summary>
    <input type="checkbox" checked class="peer"> <span class="peer-checked:text-rose-600">Show drafts</span>
  </details>
</main>
"""


def write(design, version, html=SCREEN):
    """Write markup for a version of Tailwind as a screen, and return its id."""
    script = '<script src="https://cdn.tailwindcss.com"></script>' * (version == 3)
    [id] = design.call("write_html", html=script + html, tailwind=True, width=1280)["ids"]
    design.call("rename_nodes", renames=[{"id": id, "name": f"Releases {version}"}])
    return id
