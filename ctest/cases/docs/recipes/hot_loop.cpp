#include <string>

#include "mylib.h"

int main(int /*count*/, char** words) {
  for (long left = std::stol(words[1]); left > 0; --left) work();
}
