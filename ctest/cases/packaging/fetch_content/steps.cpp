#include <cstdio>

int main() {
  for (int c = 0; (c = std::getchar()) != EOF;) std::putchar(c);
}
