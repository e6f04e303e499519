<script>
  const { name, children } = $props();
</script>

<article class="card">
  <h2 class="title">{name}</h2>
  {@render children()}
</article>

<style>
  .card {
    padding: 16px;
    border: 1px solid #d4d4d8;
  }

  .card :global(p) {
    color: #52525b;
  }

  .card .title {
    margin: 0;
    font-size: 20px;
  }
</style>
