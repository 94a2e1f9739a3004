#include "base/random.h"

static guint64
mix (guint64 bits)
{
  bits = (bits ^ (bits >> 31)) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  bits = (bits ^ (bits >> 29)) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  return bits ^ (bits >> 32);
}

double
piena_random_at (guint32 seed, PienaCell cell)
{
  guint64 place = (guint64) (guint32) cell.pie << 32 | (guint32) cell.na;

  return (double) (mix (mix (place + 1) ^ mix ((guint64) seed + 2)) >> 11) * 0x1p-53;
}
