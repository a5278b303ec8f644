#pragma once

#include "repair/tree/keep-value-shape-private.h"

typedef enum
{
  KEEP_FIT_NO = -1,
  KEEP_FIT_MAYBE,
  KEEP_FIT_YES,
} KeepFit;

KeepFit keep_value_shape_fit_items (const KeepValueShape *self, KeepJson items);
gboolean keep_value_shape_is_always_there (const KeepValueShape *self);
KeepRange keep_value_shape_measure_item (const KeepValueShape *self);
KeepRange keep_value_shape_measure_members (const KeepValueShape *self, int after, int before);
