# sum(relu(input . W1) . W2). The weights are small whole numbers, so the answer is exact.
type: context_load
---
type: module_load
module: {name: nn, type: library}
---
type: call
function: nn.matmul
args:
- !input.take 0
- {type: hal.buffer_view, shape: 64x128, element_type: f32, contents: !random 1}
results:
- !blackboard.set 0
---
type: call
function: nn.relu
args:
- !blackboard.take 0
results:
- !blackboard.set 1
---
type: call
function: nn.matmul
args:
- !blackboard.take 1
- {type: hal.buffer_view, shape: 128x32, element_type: f32, contents: !random 2}
results:
- !blackboard.set 2
---
type: call
function: nn.sum
args:
- !blackboard.take 2
results:
- {type: value, f64: 20552.0}
