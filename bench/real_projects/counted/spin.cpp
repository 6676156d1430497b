#include "counted.h"

int main() {
  count_once();
  return churn(300'000L * WORK) == 0 ? 1 : 0;
}
