<script setup>
defineProps(["name"]);
</script>

<template>
  <article class="card">
    <h2 class="title">{{ name }}</h2>
    <slot />
  </article>
</template>

<style scoped>
.card {
  padding: 16px;
  border: 1px solid #d4d4d8;
}

.card :deep(p) {
  color: #52525b;
}

.title {
  margin: 0;
  font-size: 20px;
}
</style>
