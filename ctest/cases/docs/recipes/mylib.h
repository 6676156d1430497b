#pragma once

void work();
/// Made up, so that a busy machine can't change it.
double slowest_microseconds();
