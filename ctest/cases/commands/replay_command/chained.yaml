type: module_load
module: {name: kernels, type: bytecode, path: kernels.vmfb}
---
type: call
function: kernels.product
args:
- !input.take 0
- !hal.buffer_view 3xf32=3
results:
- !blackboard.set 2
---
type: assign
from:
- !blackboard.get 2
to:
- !output.push
---
type: call
function: kernels.total
args:
- !blackboard.take 2
results:
- !blackboard.set 0
---
type: call
function: kernels.halve
args:
- !blackboard.get 0
results:
- !output.push
