const PLANS = ["Solo", "Team", "Firm"];

function PlanCard({ name }: { name: string }) {
  return (
    <article className="rounded-lg border border-zinc-300 p-4 shadow-sm">
      <h2 className="text-xl font-semibold">{name}</h2>
      <button className="bg-brand px-3 py-1 text-white hover:bg-black">Choose {name}</button>
    </article>
  );
}

export default function App() {
  return (
    <main className="p-6">
      <h1 className="text-3xl font-bold">Choose a plan</h1>
      <section className="flex gap-2 md:gap-4">
        {PLANS.map((name) => (
          <PlanCard key={name} name={name} />
        ))}
      </section>
      <p className="note">All prices are monthly</p>
    </main>
  );
}
