export function Inspector() {
  return <section class="panel right" aria-label="Inspector" />;
}
