/* Moving through a damaged text, from one stretch that parses to the next. */

#include "config.h"

#include "repair/keep-salvage-private.h"

static void
clear_stray (gpointer data)
{
  g_free (((KeepStray *) data)->edits);
  g_free (((KeepStray *) data)->before);
}

/* Forgets any earlier try, and finds the holes as keep_find_holes() does. */
void
keep_salvage_start (KeepSalvage *self, gboolean spares_letters, guint *n_spared)
{
  keep_salvage_clear (self);
  *self = (KeepSalvage){ self->text, self->profile, self->progress, self->keeps_places,
                         self->has_layers };
  self->holes = keep_find_holes (self->text, spares_letters, n_spared);
  self->mends = keep_mends_new ();
  self->pieces = g_array_new (FALSE, FALSE, sizeof (KeepPiece));
  self->names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->damage = g_array_new (FALSE, FALSE, sizeof (KeepJson));
  self->drops = g_array_new (FALSE, FALSE, sizeof (KeepDrop));
  self->applied = g_array_new (FALSE, FALSE, sizeof (KeepAppliedMend));
  self->torn_layers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->strays = g_array_new (FALSE, FALSE, sizeof (KeepStray));
  g_array_set_clear_func (self->strays, clear_stray);
}

void
keep_salvage_clear (KeepSalvage *self)
{
  g_clear_pointer (&self->holes, g_array_unref);
  g_clear_pointer (&self->mends, g_array_unref);
  g_clear_pointer (&self->pieces, g_array_unref);
  g_clear_pointer (&self->names, g_hash_table_unref);
  g_clear_pointer (&self->damage, g_array_unref);
  g_clear_pointer (&self->drops, g_array_unref);
  g_clear_pointer (&self->applied, g_array_unref);
  g_clear_pointer (&self->torn_layers, g_hash_table_unref);
  g_clear_pointer (&self->strays, g_array_unref);
  if (self->room != NULL)
    g_string_free (g_steal_pointer (&self->room), TRUE);
}

char *
keep_salvage_dup_name (KeepSalvage *self, KeepJson key)
{
  g_autoptr (GString) text = g_string_new (NULL);

  keep_mends_append_text (self->mends, key, text, NULL);
  return keep_json_dup_string ((KeepJson){ text->str, text->len });
}

/* Whether the text has members or edits, and so is more than words around the room. */
gboolean
keep_text_holds_json (KeepJson text)
{
  for (const char *at = text.text; at < keep_json_end (text); at++)
    if (at > text.text &&
        ((*at == ':' && at[-1] == '"') || (*at == ']' && g_ascii_isdigit (at[-1])) ||
         (*at == ',' && keep_is_one_of (at[-1], "]}"))))
      return TRUE;
  return FALSE;
}

void
keep_salvage_add_drop (KeepSalvage *self, KeepDropType type, KeepJson span)
{
  g_array_append_vals (self->drops, &(KeepDrop){ type, span }, 1);
}

/* The hole that ends the stretch at the cursor; NULL if the text's end does. */
const KeepHoleSpan *
keep_salvage_get_hole (KeepSalvage *self, const KeepCursor *cursor)
{
  return cursor->hole < self->holes->len ? &g_array_index (self->holes, KeepHoleSpan, cursor->hole)
                                         : NULL;
}

const char *
keep_salvage_get_stop (KeepSalvage *self, const KeepCursor *cursor)
{
  const KeepHoleSpan *hole = keep_salvage_get_hole (self, cursor);

  return hole != NULL ? hole->span.text : keep_json_end (self->text);
}

void
keep_salvage_parse (KeepSalvage *self,
                    const KeepCursor *cursor,
                    const char *end,
                    KeepStretch *stretch)
{
  const KeepHoleSpan *hole = keep_salvage_get_hole (self, cursor);

  keep_stretch_clear (stretch);
  keep_mends_forget_after (self->mends, cursor->at);
  *stretch = (KeepStretch){ cursor->at, MAX (end, cursor->at), cursor->first_type, cursor->is_root,
                            FALSE,      self->mends,           self->progress };
  stretch->fringe = hole != NULL && hole->is_noise ? KEEP_NOISE_FRINGE : 0;
  stretch->keeps_places = self->keeps_places;
  keep_progress_set_stage (
      self->progress,
      0.5 * (double) (stretch->start - self->text.text) / (double) self->text.length,
      0.5 * (double) (stretch->end - self->text.text) / (double) self->text.length);
  keep_stretch_parse (stretch);
}

/* Moves past the damage that ended a stretch at @stop, to where reading can go on. */
void
keep_salvage_move_past (KeepSalvage *self, KeepCursor *cursor, const char *stop)
{
  const KeepHoleSpan *hole = keep_salvage_get_hole (self, cursor);
  gboolean is_at_hole =
      hole != NULL && hole->span.text - stop <= (hole->is_noise ? KEEP_NOISE_FRINGE : 0);
  KeepJson damage =
      is_at_hole ? keep_span (stop, keep_json_end (hole->span)) : (KeepJson){ stop, 0 };
  const char *from = is_at_hole
                         ? keep_json_end (damage)
                         : MAX (stop, MIN (cursor->at + 1, keep_salvage_get_stop (self, cursor)));
  const char *footing;

  g_array_append_val (self->damage, damage);
  cursor->hole += is_at_hole;
  cursor->is_root = FALSE;
  footing = keep_find_footing (from, keep_salvage_get_stop (self, cursor), &cursor->first_type);
  /* The end of a name, a colon and the start of a list are too orderly to be noise. */
  if (footing - from < KEEP_NOISE_FRINGE &&
      !(cursor->first_type == '[' && keep_text_has (keep_span (from, footing), "\":")) &&
      (is_at_hole ? hole->is_noise : footing > from + 1))
    footing = keep_find_footing (MIN (footing + KEEP_MARGIN, keep_salvage_get_stop (self, cursor)),
                                 keep_salvage_get_stop (self, cursor), &cursor->first_type);
  cursor->at = footing;
}
