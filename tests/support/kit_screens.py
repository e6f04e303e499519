"""A dashboard and a settings page made from the starter kit, as an agent writes them after `add_starter_kit`."""

_PLACES = {"Dashboard": "home", "Invoices": "file", "Customers": "users", "Settings": "settings"}
_MONTHS = {"Jul": 31, "Aug": 36, "Sep": 33, "Oct": 41, "Nov": 43, "Dec": 48}
_INVOICES = [
    ("INV-2048", "Harbour Bakery", "12 Dec", "success", "Paid", "$1,150"),
    ("INV-2047", "North Lane Cycles", "18 Dec", "warning", "Due soon", "$3,420"),
    ("INV-2046", "Fern Studio", "2 Dec", "danger", "Overdue", "$860"),
    ("INV-2045", "Tidewater Books", "28 Nov", "success", "Paid", "$2,075"),
]


def _screen(name, content):
    links = "".join(
        f'<x-nav-item slot="nav" label="{place}" href="#/{place.lower()}" icon="icon-{icon}"'
        f"{' current' if place == name else ''} />"
        for place, icon in _PLACES.items()
    )
    return f"""<x-app-shell layer-name="{name}" brand="Ledger" style="width: 1280px">{links}
      <x-avatar slot="account" initials="FT" label="Finance team" />{content}</x-app-shell>"""


_BARS = "".join(
    f'<x-bar label="{month}" value="${value}k" style="--size: {value * 2}%"{" highlight" if month == "Dec" else ""} />'
    for month, value in _MONTHS.items()
)
_ROWS = "".join(
    f"""<x-table-row>
      <x-table-cell optional>{number}</x-table-cell><x-table-cell>{customer}</x-table-cell>
      <x-table-cell optional>{due}</x-table-cell><x-table-cell><x-badge tone="{tone}">{status}</x-badge></x-table-cell>
      <x-table-cell align="end">{amount}</x-table-cell>
    </x-table-row>"""
    for number, customer, due, tone, status, amount in _INVOICES
)

DASHBOARD = _screen(
    "Dashboard",
    f"""
<x-page-header heading="Dashboard" description="How December is going.">
  <x-button slot="actions" tone="secondary" label="Export"><x-icon-download slot="icon" /></x-button>
  <x-button slot="actions" label="New invoice"><x-icon-plus slot="icon" /></x-button>
</x-page-header>
<x-grid columns="4" layer-name="Figures">
  <x-stat label="Revenue" value="$48,200" change="+12% this month" tone="success" />
  <x-stat label="Outstanding" value="$9,340" change="14 invoices" />
  <x-stat label="Overdue" value="$860" change="+1 this week" tone="danger" />
  <x-stat label="Customers" value="312" change="+8 this month" tone="success" />
</x-grid>
<x-grid columns="2-1" layer-name="Trends">
  <x-card heading="Revenue" description="The last six months">
    <x-bar-chart label="Revenue by month">{_BARS}</x-bar-chart>
  </x-card>
  <x-card heading="Targets" description="This quarter">
    <x-progress label="Revenue" value="88" detail="88%" />
    <x-progress label="New customers" value="60" detail="24 of 40" />
    <x-progress label="Paid on time" value="93" detail="93%" />
    <x-progress label="Renewals" value="45" detail="9 of 20" />
  </x-card>
</x-grid>
<x-card heading="Recent invoices">
  <x-button slot="actions" tone="secondary" size="s">View all</x-button>
  <x-table label="Recent invoices">
    <x-table-heading slot="head" optional>Invoice</x-table-heading>
    <x-table-heading slot="head">Customer</x-table-heading>
    <x-table-heading slot="head" optional>Due</x-table-heading><x-table-heading slot="head">Status</x-table-heading>
    <x-table-heading slot="head" align="end">Amount</x-table-heading>
    {_ROWS}
  </x-table>
</x-card>""",
)

SETTINGS = _screen(
    "Settings",
    """
<x-page-header heading="Settings" description="Your workspace, and how we reach you." />
<x-tabs label="Settings"><x-tab selected>General</x-tab><x-tab>Members</x-tab><x-tab>Billing</x-tab></x-tabs>
<x-alert heading="Confirm your billing address" description="We sent a link to billing@example.com.">
  <x-button slot="actions" tone="secondary" size="s">Send again</x-button>
</x-alert>
<x-card heading="Workspace" description="This appears on your invoices.">
  <x-field-row label="Company" description="Use the registered name.">
    <x-grid>
      <x-input label="Name" value="Ledger Ltd" /><x-input label="Email" type="email" value="billing@example.com" />
    </x-grid>
    <x-textarea label="Invoice note" value="Thank you for your business." hint="Shown under the total." />
  </x-field-row>
  <x-field-row label="Payment" description="The defaults for a new invoice.">
    <x-select label="Currency"><option>US dollar</option><option>Euro</option></x-select>
    <x-stack gap="none">
      <x-radio label="Due in 14 days" name="terms" value="14" checked />
      <x-radio label="Due in 30 days" name="terms" value="30" />
    </x-stack>
  </x-field-row>
  <x-field-row label="Notifications" description="Sent to the billing address.">
    <x-switch label="Payments" hint="When a customer pays." checked />
    <x-switch label="Reminders" hint="When an invoice is overdue." />
    <x-checkbox label="Send a weekly summary" checked />
  </x-field-row>
</x-card>
<x-stack direction="row" gap="s" justify="end">
  <x-button tone="secondary">Cancel</x-button><x-button type="submit">Save changes</x-button>
</x-stack>""",
)
