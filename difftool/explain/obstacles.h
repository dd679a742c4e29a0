// Why a loop is not vectorized, as a clause about "it", the loop.
#pragma once

#include "normalizer/obstacles/obstacles.h"

const char *obstacle_in_words(Arena *arena, const Vm *vm, const Obstacle *obstacle);
