#pragma once

#include "build/keep-build.h"
#include "edit/keep-transaction-private.h"
#include "model/keep-record-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"

typedef struct
{
  gint32 x;
  gint32 y;
  KeepTile tile;
} KeepBuildCell;

struct _KeepBuild
{
  KeepProfile *profile;
  gint64 width;
  gint64 height;
  GArray *cells;
  GPtrArray *records; /* their handles only tell their kinds */
};

KeepBuild *keep_build_allocate (KeepProfile *profile, gint64 width, gint64 height);
gboolean keep_build_take_record (KeepBuild *self, KeepKind kind, char *text);

/* keep-build-ids.c */
GHashTable *keep_build_renew_ids (const KeepBuild *self, KeepSnapshot *room, GError **error);
char *keep_dup_with_new_ids (KeepJson record, GHashTable *new_ids);
