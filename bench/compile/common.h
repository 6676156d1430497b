// A macro guards this header, because it is also compiled as a main file.
#ifndef BENCH_COMPILE_COMMON_H
#define BENCH_COMPILE_COMMON_H

#include <algorithm>
#include <map>
#include <queue>
#include <sstream>
#include <string>
#include <vector>

#endif
