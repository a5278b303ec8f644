#pragma once

/* One side of a change. */
typedef enum
{
  KEEP_BEFORE,
  KEEP_AFTER,
} KeepSide;
