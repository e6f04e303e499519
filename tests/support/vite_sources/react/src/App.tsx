import { Badge } from "badges";
import { useEffect, useId, useState } from "react";
import { PlanCard } from "./PlanCard";
import "./footer.scss";

interface Plan {
  id: string;
  name: string;
  price: number;
}

const PLANS: Plan[] = [
  { id: "solo", name: "Solo", price: 9 },
  { id: "team", name: "Team", price: 29 },
  { id: "firm", name: "Firm", price: 99 },
];

function Status() {
  const [isReady, setReady] = useState(false);
  useEffect(() => setReady(true), []);
  if (!isReady) return <p className="status">Loading</p>;
  return <p className="status ready">All prices are monthly</p>;
}

export default function App() {
  const id = useId();
  return (
    <main>
      <h1>Choose a plan</h1>
      <Status />
      <Badge>New</Badge>
      <section className="plans">
        {PLANS.map((plan) => (
          <PlanCard key={plan.id} name={plan.name} price={plan.price} />
        ))}
      </section>
      <footer className="footer">
        <label htmlFor={id} className="footer-label" style={{ letterSpacing: 1 }}>
          Voucher
        </label>
        <input id={id} />
      </footer>
    </main>
  );
}
