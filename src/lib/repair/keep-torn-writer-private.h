#pragma once

#include "repair/keep-torn-private.h"

typedef struct
{
  KeepTreeSalvage *tree;
  GString *out;
  GString *pointer;          /* to the container being written */
  const char *kept_end;      /* in the file */
  gboolean has_lost;         /* something, since then */
  gboolean is_standing_in;   /* nothing but stand-ins was written since the last one */
  gboolean is_spaced_as_old; /* the file and the copy both have lines, or neither has */
  gint64 place[2];           /* the indexes of the column and row being written; else -1 */
  gsize most_bytes;          /* a stated size may be absurd */
} KeepTornWriter;

/* keep-spacing.c */
KeepJson keep_get_space_before (const char *start, const char *at);
void
keep_torn_writer_separate (KeepTornWriter *self, const KeepValueShape *container, const char *item);

/* keep-stand-in.c */
void keep_write_stand_ins (KeepTornWriter *self, const KeepTorn *grid, gint64 index, gint64 count);
void keep_write_lost_grids (KeepTornWriter *self, const KeepTorn *object, GHashTable *names);

/* keep-torn-fill.c */
KeepJson keep_find_old_item (const KeepTreeSalvage *tree,
                             const KeepTorn *self,
                             KeepJson old_parent,
                             gint64 index);
void keep_fill_members (KeepTornWriter *self, const KeepTorn *object, KeepJson old);
void keep_fill_list (KeepTornWriter *self, const KeepTorn *list, KeepJson old);
gboolean keep_fill_would_cover (const KeepTorn *list, KeepJson old);
gboolean keep_fill_grid (
    KeepTornWriter *self, const KeepTorn *grid, KeepJson old, gint64 index, gint64 count);
void keep_note_torn_kinds (KeepTreeSalvage *self, const KeepValueShape *shape);
