type: module_load
module: {name: module, type: bytecode, path: model.vmfb}
---
type: call
function: module.nap
