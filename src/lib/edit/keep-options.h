#pragma once

#include "base/keep-text.h"
#include "model/keep-snapshot.h"

G_BEGIN_DECLS

/* What a number or a text stands for. All but plain ones can be chosen from a list. */
typedef enum
{
  KEEP_VALUE_PLAIN,
  KEEP_VALUE_TILE,
  KEEP_VALUE_ITEM,
  KEEP_VALUE_SPRITE,
  KEEP_VALUE_COLOR,
  KEEP_VALUE_FLOOR,
  KEEP_VALUE_PLAYER, /* a player's id */
  KEEP_VALUE_RECORD, /* any record's id */
  KEEP_VALUE_PLUGIN,
  KEEP_VALUE_GENERATOR,
} KeepValueType;

typedef struct
{
  char *value; /* as it would be typed */
  char *label; /* printable */
} KeepOption;

GPtrArray *keep_snapshot_list_options (KeepSnapshot *self,
                                       KeepValueType type,
                                       KeepLayer layer,
                                       KeepProgress *progress,
                                       GError **error);
GPtrArray *keep_options_search (GPtrArray *options, const char *text, guint most);
const char *keep_options_interpret (GPtrArray *matches, const char *text);

KeepTile keep_snapshot_read_tile_value (KeepSnapshot *self, KeepLayer layer, const char *value);
char *keep_snapshot_dup_value_label (KeepSnapshot *self,
                                     KeepValueType type,
                                     KeepLayer layer,
                                     const char *value);

G_END_DECLS
