#include "mylib.h"

int main() {
  for (int i = 0; i < 300; ++i) work();
}
