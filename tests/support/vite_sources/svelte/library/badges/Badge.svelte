<script>
  const { children } = $props();
</script>

<div class="badge"><div class="badge-words">{@render children()}</div></div>
