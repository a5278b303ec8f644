#pragma once

#include <stdbool.h>

#include "base/keep-region.h"
#include "model/keep-snapshot.h"
#include "profile/keep-terrain-set.h"

typedef struct
{
  gint32 x;
  gint32 y;
  KeepWangId before;
  KeepWangId wang;
  guint n_choices;   /* how many tiles a search could give it; 0 until they are counted */
  guint8 locked;     /* the spots that must keep their terrain, a bit each */
  guint8 remoteness; /* 1 more than its distance from the stroke; 0 until that is measured */
  bool is_foreign;   /* its tile is not of the set */
  bool is_ignored;   /* so it neither changes nor binds its neighbours */
  bool is_listed;    /* among the mender's changed cells */
  bool is_in_stroke; /* or beside it, or in one of its rings */
  bool is_broken;    /* no tile has its terrains */
  bool is_waiting;   /* broken by the stroke, and not mended yet */
} KeepWangCell;

/* The terrains around a stroke, read as they are needed, while they are changed. */
typedef struct _KeepMender KeepMender;

KeepMender *keep_mender_new (KeepSnapshot *snapshot,
                             KeepLayer layer,
                             const KeepTerrainSet *set,
                             guint terrain,
                             const KeepRegion *inner,
                             gboolean ignores_foreign);
void keep_mender_free (KeepMender *self);

KeepWangCell *keep_mender_get_cell (KeepMender *self, gint64 x, gint64 y);
guint keep_mender_list_sharers (KeepMender *self,
                                const KeepWangCell *cell,
                                guint spot,
                                KeepWangCell *sharers[3],
                                guint spots[3]);
void keep_mender_take_cell (KeepMender *self, KeepWangCell *cell);
void keep_mender_paint_spot (KeepMender *self, KeepWangCell *cell, guint spot);
GPtrArray *keep_mender_mend (KeepMender *self, KeepProgress *progress, GError **error);

/* No cell further than this from the stroke is read. */
#define KEEP_MENDER_REACH (KEEP_MAX_TERRAINS + 32)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepMender, keep_mender_free)
