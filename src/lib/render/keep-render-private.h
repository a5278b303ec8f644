#pragma once

#include "profile/keep-profile-private.h"
#include "render/keep-render.h"

/* How far a label may extend from its record, in the interface's pixels. */
#define KEEP_LABEL_REACH 72

/* The kinds that are drawn; a chunk record has nothing to show. */
#define KEEP_DRAWN_KINDS (KEEP_ALL_KINDS & ~KEEP_KIND_BIT (KEEP_KIND_CHUNKS))

/* keep-render-terrain.c */
/* In pixels per tile. */
#define KEEP_LEAST_SCALE_FOR_TEXTURES 2

gboolean
keep_draw_loose_tiles (KeepSnapshot *snapshot, const KeepView *view, cairo_t *cr, GError **error);
void keep_draw_sprite (cairo_t *cr, const KeepSprite *sprite, KeepBox box);
KeepBox keep_view_to_pixels (const KeepView *view, KeepBox box);
gboolean keep_draw_terrain (
    KeepSnapshot *snapshot, const KeepView *view, guint32 *pixels, gsize pitch, GError **error);

/* keep-render-records.c */
gboolean
keep_draw_records (KeepSnapshot *snapshot, const KeepView *view, cairo_t *cr, GError **error);

/* keep-clusters.c */
typedef struct
{
  double x; /* in tiles */
  double y;
  guint count;
  KeepKind kind; /* of most of them */
} KeepCluster;

void keep_gather_clusters (GArray *spots, const KeepView *view, KeepRect reach, GArray *clusters);

/* keep-marks.c */

typedef enum
{
  KEEP_MARK_NONE,
  KEEP_MARK_DOT,
  KEEP_MARK_SPRITE,
  KEEP_MARK_MARKER,
  KEEP_MARK_OUTLINE,
} KeepMarkStyle;

/* How one part of a record appears in a view. */
typedef struct
{
  KeepMarkStyle style;
  const KeepSprite *sprite;
  KeepBox box;
} KeepMark;

KeepMark keep_mark_new (const KeepPart *part, KeepProfile *profile, const KeepView *view);
gboolean keep_view_shows_only_dots (const KeepView *view);
int keep_kind_get_layer (KeepKind kind);
GArray *keep_find_drawn_records (KeepSnapshot *snapshot,
                                 const KeepView *view,
                                 GArray *clusters,
                                 GError **error);
