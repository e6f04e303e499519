<script lang="ts">
  import Badge from "badges/Badge.svelte";
  import PlanCard from "./PlanCard.svelte";

  const plans: { id: string; name: string; price: number }[] = [
    { id: "solo", name: "Solo", price: 9 },
    { id: "team", name: "Team", price: 29 },
    { id: "firm", name: "Firm", price: 99 },
  ];
</script>

<main>
  <h1>Choose a plan</h1>
  <Badge>New</Badge>
  <section class="plans">
    {#each plans as plan (plan.id)}
      <PlanCard name={plan.name}>
        <p>${plan.price}</p>
      </PlanCard>
    {/each}
  </section>
</main>

<style>
  h1 {
    font-size: 32px;
  }

  .plans {
    display: flex;
    gap: 12px;
  }
</style>
