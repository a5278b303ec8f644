#pragma once

#include "widgets/keep-editor.h"

#define KEEP_PIECE_SIDE 256

typedef struct
{
  gint64 column;
  gint64 row;
  GdkTexture *texture; /* may be outdated; NULL if it is transparent */
  gboolean has_arrived;
  gboolean is_current; /* nothing has changed since it was requested */
  GObject *request;    /* the owner of the job that is rendering the piece; else NULL */
  guint32 time;        /* of the texture's view */
  KeepMotion motion;
} KeepPiece;

/* The pieces of one zoom level that are in sight, or near it. */
typedef struct
{
  KeepView view;
  GHashTable *pieces;
} KeepMosaic;

void keep_mosaic_init (KeepMosaic *self);
void keep_mosaic_clear (KeepMosaic *self);
KeepView keep_mosaic_get_piece_view (const KeepMosaic *self, const KeepPiece *piece);
KeepRect keep_mosaic_get_visible (const KeepMosaic *self);
KeepPiece *keep_mosaic_find_nearest_wanted (const KeepMosaic *self);
void keep_mosaic_outdate (KeepMosaic *self);
gboolean keep_mosaic_set_view (KeepMosaic *self, KeepView view);
void keep_mosaic_draw (const KeepMosaic *self, GtkSnapshot *snapshot, const KeepView *view);
void keep_mosaic_fill_gaps (const KeepMosaic *self,
                            const KeepMosaic *other,
                            GtkSnapshot *snapshot,
                            const KeepView *view);
