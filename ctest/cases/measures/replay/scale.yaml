type: module_load
module: {name: module, type: bytecode, path: model.vmfb}
---
type: call
function: module.scale
args:
- !input.take 0
- !input.get 1
results:
- !hal.buffer_view 3xf32=2 4 6
