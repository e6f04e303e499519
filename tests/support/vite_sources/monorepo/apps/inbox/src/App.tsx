import { Header } from "./components/Header"
import { TicketList } from "./components/TicketList"

export default function App() {
  return (
    <div className="tw:mx-auto tw:max-w-3xl tw:p-6">
      <Header />
      <section className="tw:mt-6 tw:flex tw:gap-4">
        <Stat label="Open" value={12} />
        <Stat label="Waiting" value={4} />
        <Stat label="Solved" value={87} />
      </section>
      <TicketList />
      <footer className="tw:mt-6 tw:text-sm tw:text-slate-500">
        <p>Synced a minute ago</p>
        <p>Version 2.4</p>
      </footer>
    </div>
  )
}

function Stat({ label, value }: { label: string; value: number }) {
  return (
    <div className="tw:flex-1 tw:rounded-lg tw:bg-white tw:p-4 tw:shadow-sm">
      <p className="tw:text-sm tw:text-slate-500">{label}</p>
      <p className="tw:text-2xl tw:font-semibold">{value}</p>
    </div>
  )
}
