#pragma once

#include "base/keep-rect.h"

G_BEGIN_DECLS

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

typedef enum
{
  KEEP_REGION_ADD,
  KEEP_REGION_SUBTRACT,
  KEEP_REGION_INTERSECT,
} KeepRegionOp;

/**
 * KeepRegion:
 *
 * Any set of cells. It never changes, and costs what its outline costs.
 */
typedef struct _KeepRegion KeepRegion;

KEEP_API KeepRegion *keep_region_new (GArray *runs);
KEEP_API KeepRegion *keep_region_new_shape (KeepShape shape, KeepRect box, GError **error);
KEEP_API KeepRegion *keep_region_new_stroke (KeepShape shape,
                                             int size,
                                             gint64 from_x,
                                             gint64 from_y,
                                             gint64 to_x,
                                             gint64 to_y,
                                             GError **error);
KEEP_API KeepRegion *
keep_region_combine (const KeepRegion *self, KeepRegionOp op, const KeepRegion *other);
KEEP_API KeepRegion *keep_region_translate (const KeepRegion *self, gint64 dx, gint64 dy);
KEEP_API KeepRegion *keep_region_ref (const KeepRegion *self);
KEEP_API void keep_region_unref (KeepRegion *self);

KEEP_API const KeepRun *keep_region_get_runs (const KeepRegion *self, guint *n_runs);
KEEP_API KeepRect keep_region_get_bounds (const KeepRegion *self);
KEEP_API gint64 keep_region_count (const KeepRegion *self);
KEEP_API gboolean keep_region_contains (const KeepRegion *self, gint64 x, gint64 y);

static inline GArray *
keep_runs_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (KeepRun));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepRegion, keep_region_unref)

G_END_DECLS
