#pragma once

#include "base/keep-region.h"

/* A shape or a line spans at most this many cells each way. */
#define KEEP_MAX_SHAPE_SIDE 65536
#define KEEP_MAX_BRUSH_SIZE 64

/**
 * KeepRun:
 * @end: the column after its last
 *
 * Neighbouring cells of one row.
 */
typedef struct
{
  gint64 y;
  gint64 start;
  gint64 end;
} KeepRun;

typedef enum
{
  KEEP_SHAPE_RECTANGLE,
  KEEP_SHAPE_ELLIPSE,
} KeepShape;

KeepRegion *keep_region_new (GArray *runs);
KeepRegion *keep_region_new_shape (KeepShape shape, KeepRect box, GError **error);
KeepRegion *keep_region_new_stroke (KeepShape shape,
                                    int size,
                                    gint64 from_x,
                                    gint64 from_y,
                                    gint64 to_x,
                                    gint64 to_y,
                                    GError **error);

const KeepRun *keep_region_get_runs (const KeepRegion *self, guint *n_runs);
KeepRect keep_region_get_bounds (const KeepRegion *self);

static inline GArray *
keep_runs_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (KeepRun));
}
