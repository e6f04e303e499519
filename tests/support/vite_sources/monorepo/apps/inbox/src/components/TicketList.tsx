import { Badge } from "../../../../packages/ui/Badge"
import styles from "./TicketList.module.css"

const tickets = [
  { id: 1, title: "Cannot reset my password", from: "Ada", tag: "Account" },
  { id: 2, title: "Invoice shows the wrong VAT", from: "Grace", tag: "Billing" },
  { id: 3, title: "Export to CSV is slow", from: "Linus", tag: "Bug" },
]

export function TicketList() {
  return (
    <ul className={styles.list}>
      {tickets.map((ticket) => (
        <li key={ticket.id} className={styles.row}>
          <strong className={styles.title}>{ticket.title}</strong>
          <span className={styles.from}>from {ticket.from}</span>
          <Badge>{ticket.tag}</Badge>
        </li>
      ))}
    </ul>
  )
}
