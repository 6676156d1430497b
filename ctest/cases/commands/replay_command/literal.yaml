type: context_load
---
type: module_load
module: {name: hal, type: builtin}
---
type: module_load
module: {name: kernels, type: library, path: lib/right.so}
---
type: call
function: kernels.product
args:
- !hal.buffer_view 2x2xf32=[1 2][3 4]
- type: hal.buffer_view
  shape: [2, 2]
  element_type: f32
  contents: !!binary AACgQAAAwEAAAOBAAAAAQQ==  # 5 6 7 8
results:
- !hal.buffer_view 2x2xf32=5 12 21 32
