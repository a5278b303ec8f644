#include "config.h"

#include "model/keep-room.h"

/* Widens @self to cover @other too. */
void
keep_dirty_region_add (KeepDirtyRegion *self, const KeepDirtyRegion *other)
{
  self->tiles = keep_rect_union (self->tiles, other->tiles);
  self->records = keep_rect_union (self->records, other->records);
  self->kinds |= other->kinds;
  self->header |= other->header;
  self->everything |= other->everything;
}

static KeepDirtyRegion *
copy_dirty_region (const KeepDirtyRegion *self)
{
  return g_memdup2 (self, sizeof *self);
}

G_DEFINE_BOXED_TYPE (KeepDirtyRegion, keep_dirty_region, copy_dirty_region, g_free)
