#pragma once

#include "build/keep-build.h"
#include "edit/keep-transaction-private.h"
#include "model/keep-layers.h"
#include "model/keep-record-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"

typedef struct
{
  gint32 x;
  gint32 y;
  KeepTile tile;
} KeepBuildCell;

typedef struct
{
  KeepLayer layer;
  char *name; /* NULL if it goes by its id */
  KeepLayerLook look;
  GArray *cells;
} KeepBuildLayer;

struct _KeepBuild
{
  KeepProfile *profile;
  gint64 width;
  gint64 height;
  gint64 terrain_version; /* 0 if it is not known */
  GPtrArray *layers;      /* back to front, the main one among them */
  GPtrArray *records;     /* their handles only tell their kinds */
};

/* keep-build.c */
KeepBuild *keep_build_allocate (KeepProfile *profile, gint64 width, gint64 height);
KeepBuild *keep_build_new_like (const KeepBuild *other, gboolean shares_cells);
KeepBuildLayer *keep_build_add_layer (KeepBuild *self, KeepLayer layer);
KeepBuildLayer *keep_build_find_layer (const KeepBuild *self, KeepLayer layer);
gboolean keep_build_take_record (KeepBuild *self, KeepKind kind, char *text);
gboolean keep_build_takes_base (KeepSnapshot *snapshot, KeepLayer layer);

/* keep-build-text.c */
gboolean keep_require_build (KeepJson root, GError **error);

/* keep-build-place.c */
KeepSelection *keep_transaction_put_build (KeepTransaction *self,
                                           const KeepBuild *build,
                                           gint64 x,
                                           gint64 y,
                                           KeepProgress *progress,
                                           GError **error);

/* keep-build-room.c */
KeepBuild *keep_build_dup_for_room (const KeepBuild *self,
                                    KeepSnapshot *room,
                                    KeepProgress *progress,
                                    GError **error);

/* keep-build-ids.c */
typedef struct _KeepRenewal KeepRenewal;

KeepRenewal *keep_renewal_new (const KeepBuild *build, KeepSnapshot *room, GError **error);
void keep_renewal_free (KeepRenewal *self);
char *keep_renewal_apply (KeepRenewal *self, KeepKind kind, KeepJson record, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepRenewal, keep_renewal_free)
