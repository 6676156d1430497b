type: call
function: m.f
tolerance: 1%
args:
- &x {type: hal.buffer_view, shape: 2x3, element_type: 553648144, contents: !random 7}
- *x
- {type: hal.buffer, shape: [2], element_type: bf16, contents: [1.5, nan]}
- {type: value, i64: -3}
- type: null
- !output.pop
