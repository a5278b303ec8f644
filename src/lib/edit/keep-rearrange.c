/* Moves a record and the records in it, each by its own distance, in one pass over its text. */

#include "config.h"

#include <math.h>

#include "edit/keep-rearrange-private.h"
#include "edit/keep-transaction-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"

/* Distances in tiles do not always come out even in binary. This many parts of a unit count. */
#define PRECISION 1e6

typedef struct
{
  GArray *parts; /* each before those that lie in it */
  guint next;
  KeepShiftFunc func;
  KeepRewriteFunc rewrite; /* may be NULL */
  gpointer user_data;
} Walk;

typedef struct
{
  KeepJson old;
  char *text;
} Splice;

static void
add_part (const KeepPart *part, gpointer parts)
{
  KeepPart copy = *part;

  copy.pointer = g_strdup (part->pointer);
  g_array_append_val (parts, copy);
}

static void
clear_part (gpointer data)
{
  g_free ((char *) ((KeepPart *) data)->pointer);
}

static void
clear_splice (gpointer data)
{
  g_free (((Splice *) data)->text);
}

static int
compare_splices (gconstpointer a, gconstpointer b)
{
  const char *first = ((const Splice *) a)->old.text;
  const char *second = ((const Splice *) b)->old.text;

  return (first > second) - (first < second);
}

static char *
dup_spliced (KeepJson json, GArray *splices)
{
  GString *out = g_string_sized_new (json.length);
  const char *copied = json.text;

  g_array_sort (splices, compare_splices);
  for (guint i = 0; i < splices->len; i++)
    {
      const Splice *splice = &g_array_index (splices, Splice, i);

      g_string_append (g_string_append_len (out, copied, splice->old.text - copied), splice->text);
      copied = keep_json_end (splice->old);
    }
  return g_string_free (g_string_append_len (out, copied, keep_json_end (json) - copied), FALSE);
}

static gboolean
is_next_within (const Walk *walk, KeepJson json)
{
  const char *next = walk->next < walk->parts->len
                         ? g_array_index (walk->parts, KeepPart, walk->next).json.text
                         : NULL;

  return next != NULL && next > json.text && next < keep_json_end (json);
}

static double
to_units (double tiles, double units_per_tile)
{
  return round (tiles * units_per_tile * PRECISION) / PRECISION;
}

static char *
dup_next_part (Walk *walk, const KeepPart *parent, KeepShift parents_shift, GError **error)
{
  const KeepPart *part = &g_array_index (walk->parts, KeepPart, walk->next++);
  KeepShift shift =
      part->is_placed ? walk->func (part, parent, parents_shift, walk->user_data) : parents_shift;
  double distance[2] = {
    to_units (shift.dx - parents_shift.dx,
              keep_profile_get_units_per_tile (part->profile, part->kind)),
    to_units (shift.dy - parents_shift.dy,
              keep_profile_get_units_per_row (part->profile, part->kind)),
  };
  g_autoptr (GArray) splices = g_array_new (FALSE, FALSE, sizeof (Splice));
  g_autofree char *text = NULL;

  g_array_set_clear_func (splices, clear_splice);
  while (is_next_within (walk, part->json))
    {
      Splice splice = { g_array_index (walk->parts, KeepPart, walk->next).json };

      splice.text = dup_next_part (walk, part, shift, error);
      if (splice.text == NULL)
        return NULL;
      g_array_append_val (splices, splice);
    }
  text = dup_spliced (part->json, splices);
  if ((distance[0] != 0 || distance[1] != 0) &&
      !keep_shift_position (part->profile, part->kind, &text, distance, error))
    return NULL;
  if (walk->rewrite != NULL && part->is_placed)
    walk->rewrite (part, shift, &text, walk->user_data, error);
  return g_steal_pointer (&text);
}

/* The record's text, with each part that has a position moved as @func says. */
char *
keep_record_dup_rearranged (const KeepRecord *self,
                            KeepProfile *profile,
                            KeepShiftFunc func,
                            gpointer user_data,
                            GError **error)
{
  return keep_record_dup_rewritten (self, profile, func, NULL, user_data, error);
}

/* Likewise, and @rewrite then changes each of those parts further. */
char *
keep_record_dup_rewritten (const KeepRecord *self,
                           KeepProfile *profile,
                           KeepShiftFunc func,
                           KeepRewriteFunc rewrite,
                           gpointer user_data,
                           GError **error)
{
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (KeepPart));

  g_array_set_clear_func (parts, clear_part);
  keep_record_foreach_part (self, profile, add_part, parts);
  return dup_next_part (&(Walk){ parts, 0, func, rewrite, user_data }, NULL, (KeepShift){ 0 },
                        error);
}
