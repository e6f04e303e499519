<script setup lang="ts">
import { Badge } from "badges";
import Links from "./SiteLinks.vue";
import PlanCard from "./PlanCard.vue";

const isMonthly: boolean = true;
const plans = [
  { id: "solo", name: "Solo", price: 9 },
  { id: "team", name: "Team", price: 29 },
  { id: "firm", name: "Firm", price: 99 },
];
</script>

<template>
  <main>
    <h1>Choose a plan</h1>
    <p v-if="!isMonthly" class="status">All prices are yearly</p>
    <p v-else class="status">All prices are monthly</p>
    <Badge>New</Badge>
    <section class="plans">
      <PlanCard v-for="plan in plans" :key="plan.id" :name="plan.name">
        <p>${{ plan.price }}</p>
      </PlanCard>
    </section>
    <footer>
      <div>{{ plans.length }} plans</div>
      <!-- <div>Nothing</div> -->
      <div :title="plans.length > 2 ? 'Many' : 'Few'">{{ plans[0].id }}</div>
      <div>{{ plans[1].id }}</div>
      <component :is="'small'">Terms apply</component>
      <Links />
    </footer>
  </main>
</template>

<style>
h1 {
  font-size: 32px;
}
</style>

<style scoped lang="scss">
$gap: 12px;

.plans {
  display: flex;
  gap: $gap;
}
</style>
