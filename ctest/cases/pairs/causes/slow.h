#pragma once

#define SLOW 0
