-- Small kernels for a JIT to compile. Usage: luajit kernels.lua KERNEL REPETITIONS
local ffi = require("ffi")

local function filled(length, value_at)
  local values = {}
  for i = 1, length do values[i] = value_at(i) end
  return values
end

-- Each kernel prepares its data, and gives the function that does one repetition.
local kernels = {}

function kernels.collatz()
  return function()
    local steps = 0
    for start = 1, 1000 do
      local n = start
      while n ~= 1 do
        n = n % 2 == 0 and n / 2 or 3 * n + 1
        steps = steps + 1
      end
    end
    return steps
  end
end

function kernels.sieve()
  local limit = 20000
  local prime = filled(limit, function() return true end)
  return function()
    local count = 0
    for i = 1, limit do prime[i] = true end
    for i = 2, limit do
      if prime[i] then
        count = count + 1
        for multiple = i + i, limit, i do prime[multiple] = false end
      end
    end
    return count
  end
end

function kernels.digits()
  local floor = math.floor
  return function()
    local sum = 0
    for number = 1, 10000 do
      local rest = number
      while rest > 0 do
        sum = sum + rest % 10
        rest = floor(rest / 10)
      end
    end
    return sum
  end
end

function kernels.fib()
  local function fib(n)
    if n < 2 then return n end
    return fib(n - 1) + fib(n - 2)
  end
  return function() return fib(20) end
end

local function sweep(cells, length)
  return function()
    local sum = 0
    for i = 1, length do sum = sum + cells[i] end
    return sum
  end
end

function kernels.sweep_checked()
  return sweep(filled(4096, function(i) return i % 7 end), 4096)
end

local pointed_to -- A pointer alone would not keep its array from being collected.

function kernels.sweep_unbounded()
  pointed_to = ffi.new("double[?]", 4097)
  for i = 1, 4096 do pointed_to[i] = i % 7 end
  return sweep(ffi.cast("double *", pointed_to), 4096)
end

function kernels.matmul()
  local size = 32
  local function matrix(seed)
    return filled(size, function(row)
      return filled(size, function(column) return (row * seed + column) % 5 end)
    end)
  end
  local a, b, product = matrix(2), matrix(3), matrix(0)
  return function()
    for row = 1, size do
      local left, out = a[row], product[row]
      for column = 1, size do
        local sum = 0
        for k = 1, size do sum = sum + left[k] * b[k][column] end
        out[column] = sum
      end
    end
    return product[size][size]
  end
end

function kernels.gather()
  local length = 4096
  local values = filled(length, function(i) return i % 11 end)
  local order = filled(length, function(i) return i * 2654435761 % length + 1 end)
  return function()
    local sum = 0
    for i = 1, length do sum = sum + values[order[i]] end
    return sum
  end
end

local prepare, repetitions = kernels[arg[1] or ""], tonumber(arg[2] or "")
if not prepare or not repetitions then
  io.stderr:write("usage: luajit kernels.lua KERNEL REPETITIONS\n")
  os.exit(2)
end
local repeat_once = prepare()
local result
for _ = 1, repetitions do result = repeat_once() end
print("result " .. result)
