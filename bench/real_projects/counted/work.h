#pragma once
#define WORK 100
