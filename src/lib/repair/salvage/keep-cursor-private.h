#pragma once

#include "repair/salvage/keep-salvage-private.h"

/* Where and how the next fragment starts. */
typedef struct
{
  const char *at;
  char first_type;
  gboolean is_root;
  guint hole; /* the index of the first hole from here on */
} KeepCursor;

void keep_salvage_start (KeepSalvage *self, gboolean allows_legacy_text, guint *n_legacy_spans);
void keep_salvage_clear (KeepSalvage *self);
char *keep_salvage_dup_name (KeepSalvage *self, KeepJson key);
gboolean keep_text_holds_json (KeepJson text);
void keep_salvage_add_drop (KeepSalvage *self, KeepDropType type, KeepJson span);
const KeepHoleSpan *keep_salvage_get_hole (KeepSalvage *self, const KeepCursor *cursor);
const char *keep_salvage_get_stop (KeepSalvage *self, const KeepCursor *cursor);
void keep_salvage_parse (KeepSalvage *self,
                         const KeepCursor *cursor,
                         const char *end,
                         KeepFragmentParser *parser);
void keep_salvage_move_past (KeepSalvage *self, KeepCursor *cursor, const char *stop);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepSalvage, keep_salvage_clear)
