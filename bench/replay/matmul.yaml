type: context_load
---
type: module_load
module: {name: nn, type: library}
---
type: call
function: nn.matmul
args:
- !hal.buffer_view 96x64xf32=0.5
- !hal.buffer_view 64x80xf32=3
results:
- !hal.buffer_view 96x80xf32=96
