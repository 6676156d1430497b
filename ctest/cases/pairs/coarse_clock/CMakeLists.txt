cmake_minimum_required(VERSION 3.22)
project(coarse_clock C)
add_library(ticks SHARED ticks.c)
