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

KeepBuild *keep_build_allocate (KeepProfile *profile, gint64 width, gint64 height);
KeepBuild *keep_build_new_like (const KeepBuild *other, gboolean shares_cells);
KeepBuildLayer *keep_build_add_layer (KeepBuild *self, KeepLayer layer);
KeepBuildLayer *keep_build_find_layer (const KeepBuild *self, KeepLayer layer);
gboolean keep_build_take_record (KeepBuild *self, KeepKind kind, char *text);
char *keep_record_dup_without_goods (const KeepRecord *record, KeepProfile *profile);
gboolean keep_build_takes_base (KeepSnapshot *snapshot, KeepLayer layer);
