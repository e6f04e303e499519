import { useState } from "react"

export function Header() {
  const [open, setOpen] = useState(false)
  return (
    <header className="tw:relative tw:flex tw:items-center tw:gap-3">
      <h1 className="tw:flex-1 tw:text-xl tw:font-bold">Support inbox</h1>
      <button className="tw:rounded-md tw:bg-brand tw:px-3 tw:py-2 tw:text-white tw:hover:bg-indigo-700">New ticket</button>
      <button className="tw:rounded-md tw:border tw:border-slate-300 tw:px-3 tw:py-2" onClick={() => setOpen(!open)}>
        Account
      </button>
      {open && (
        <ul role="menu" className="tw:absolute tw:top-12 tw:right-0 tw:w-40 tw:rounded-md tw:bg-white tw:py-1 tw:shadow-lg">
          {["Profile", "Billing", "Sign out"].map((item) => (
            <li key={item} role="menuitem" className="tw:px-3 tw:py-1.5 tw:hover:bg-slate-100">
              {item}
            </li>
          ))}
        </ul>
      )}
    </header>
  )
}
