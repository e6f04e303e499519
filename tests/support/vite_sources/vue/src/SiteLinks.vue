<!-- Vue compiles this much plain markup into one text, which has no vnodes. -->
<template>
  <div class="link" title="Help">Help</div>
  <div class="link" title="Status">Status</div>
  <div class="link" title="Blog">Blog</div>
  <div class="link" title="Jobs">Jobs</div>
  <div class="link" title="Press">Press</div>
</template>
