#pragma once

#include "base/keep-rect.h"

G_BEGIN_DECLS

/**
 * KeepRegionOp:
 * @KEEP_REGION_ADD: the cells of either
 * @KEEP_REGION_SUBTRACT: those of the first that the second lacks
 * @KEEP_REGION_INTERSECT: those of both
 *
 * How two regions are combined.
 */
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

#define KEEP_TYPE_REGION (keep_region_get_type ())
KEEP_API GType keep_region_get_type (void);

KEEP_API KeepRegion *keep_region_new_rect (const KeepRect *cells, GError **error);
KEEP_API KeepRegion *
keep_region_combine (const KeepRegion *self, KeepRegionOp op, const KeepRegion *other);
KEEP_API KeepRegion *keep_region_translate (const KeepRegion *self, gint64 dx, gint64 dy);
KEEP_API KeepRegion *keep_region_ref (const KeepRegion *self);
KEEP_API void keep_region_unref (KeepRegion *self);

KEEP_API gint64 keep_region_count (const KeepRegion *self);
KEEP_API gboolean keep_region_contains (const KeepRegion *self, gint64 x, gint64 y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepRegion, keep_region_unref)

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "base/keep-region-internal.h"
#endif
