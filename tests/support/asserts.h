/* Assertions on Piena's coordinate types. */
#pragma once

#include "base/geometry.h"

#include <math.h>

#define assert_cell(cell, wanted_pie, wanted_na)                                                             \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_assert_cmpint ((cell).pie, ==, wanted_pie);                                                            \
    g_assert_cmpint ((cell).na, ==, wanted_na);                                                              \
  }                                                                                                          \
  G_STMT_END

#define assert_point(point, wanted_x, wanted_y)                                                              \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_assert_cmpfloat_with_epsilon ((point).x, wanted_x, 1e-9);                                              \
    g_assert_cmpfloat_with_epsilon ((point).y, wanted_y, 1e-9);                                              \
  }                                                                                                          \
  G_STMT_END

/* For areas and rectangles, which have no padding. */
#define assert_same(a, b)                                                                                    \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    __typeof__ (a) got = (a), wanted = (b);                                                                  \
    g_assert_cmpmem (&got, sizeof got, &wanted, sizeof wanted);                                              \
  }                                                                                                          \
  G_STMT_END
