/* What a guess found and what it is unsure of, in words. */

#include "config.h"

#include "base/keep-error-private.h"
#include "guess/keep-candidate-samples-private.h"
#include "guess/keep-candidate-search-private.h"
#include "guess/keep-candidate-tiles-private.h"
#include "guess/keep-guess-private.h"

/* A rival that scores this near the terrain is worth naming. */
#define CLOSE 2

static void G_GNUC_PRINTF (2, 3) say (GPtrArray *sentences, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_ptr_array_add (sentences, g_strdup_vprintf (format, args));
  va_end (args);
}

static GStrv
to_strv (GPtrArray *sentences)
{
  g_ptr_array_add (sentences, NULL);
  return (GStrv) g_ptr_array_free (sentences, FALSE);
}

static void
describe_terrain (KeepGuess *self, GPtrArray *sentences)
{
  KeepCandidate *terrain = self->terrain;
  g_autofree char *place = keep_branch_dup_label (terrain->holder, NULL);
  guint n_others = self->layers->len - 1;
  guint width;
  guint height;

  keep_candidate_get_chunk_size (terrain, &width, &height);
  if (terrain->chunks.branch != NULL)
    say (sentences, _ ("The terrain is at %s, in chunks of %u × %u."), place, width, height);
  else if (terrain->rect_width != NULL)
    say (sentences, _ ("The terrain is at %s, as rectangles."), place);
  else if (keep_candidate_is_sparse (terrain))
    say (sentences, _ ("The terrain is at %s, as cells that each give their place."), place);
  else
    say (sentences,
         terrain->is_in_columns ? _ ("The terrain is at %s: %u × %u tiles, in columns.")
                                : _ ("The terrain is at %s: %u × %u tiles, in rows."),
         place, width, height);
  if (n_others > 0)
    say (sentences, ngettext ("It has %u more layer.", "It has %u more layers.", n_others),
         n_others);
  if (terrain->rooms != NULL)
    {
      g_autofree char *rooms = keep_branch_dup_label (terrain->rooms, NULL);

      say (sentences, _ ("The file holds many rooms, at %s."), rooms);
    }
}

/**
 * keep_guess_list_findings:
 * @self: a guess
 *
 * Says where the terrain and the records are.
 *
 * Returns: (transfer full): sentences of plain text
 *
 * Since: 0.2
 */
GStrv
keep_guess_list_findings (KeepGuess *self)
{
  GPtrArray *sentences = g_ptr_array_new ();
  g_autoptr (GString) kinds = g_string_new (NULL);

  g_return_val_if_fail (KEEP_IS_GUESS (self), NULL);

  if (self->terrain != NULL)
    describe_terrain (self, sentences);
  for (guint i = 0; i < self->kinds->len && keep_guess_is_save (self); i++)
    g_string_append_printf (kinds, "%s%s", i > 0 ? ", " : "", keep_guess_get_kind (self, i)->kind);
  if (kinds->len > 0)
    say (sentences, _ ("The kinds of record are: %s."), kinds->str);
  return to_strv (sentences);
}

static void
doubt_place (KeepGuess *self, GPtrArray *sentences)
{
  for (guint i = 0; i < self->candidates->len; i++)
    {
      KeepCandidate *rival = self->candidates->pdata[i];
      g_autofree char *place = keep_branch_dup_label (rival->holder, NULL);

      if (self->terrain == NULL)
        say (sentences, _ ("No terrain is shown, but it might be at %s."), place);
      else if (rival == self->terrain || keep_candidate_goes_with (rival, self->terrain))
        continue;
      else if (rival->score > self->terrain->score - CLOSE)
        say (sentences, _ ("The terrain might be at %s instead."), place);
      return;
    }
  if (self->terrain == NULL)
    say (sentences, "%s", _ ("No terrain was found."));
}

static void
doubt_tile (KeepCandidate *terrain, GPtrArray *sentences)
{
  g_autoptr (GPtrArray) fields = keep_candidate_list_tile_fields (terrain);
  g_autofree char *chosen = NULL;
  g_autofree char *rival = NULL;

  if (fields->len < 2 || fields->pdata[0] != terrain->tile ||
      keep_score_tile_field (fields->pdata[1], terrain->cells) + CLOSE <
          keep_score_tile_field (terrain->tile, terrain->cells))
    return;
  chosen = keep_branch_dup_label (terrain->tile, terrain->cells);
  rival = keep_branch_dup_label (fields->pdata[1], terrain->cells);
  say (sentences, _ ("A cell’s tile is taken to be %s, but it might be %s."), chosen, rival);
}

static void
doubt_terrain (KeepGuess *self, GPtrArray *sentences)
{
  KeepCandidate *terrain = self->terrain;
  gboolean is_sampled = keep_branch_count (terrain->cells) < terrain->cells->total - 1;

  if (keep_candidate_is_flat (terrain) && !terrain->is_stride_sure)
    say (sentences,
         _ ("Nothing gives the terrain’s width; a new line is taken to start every %u tiles."),
         terrain->stride);
  if (!terrain->is_order_sure)
    say (sentences, "%s",
         terrain->is_in_columns ? _ ("The terrain is read in columns, but it might be in rows.")
                                : _ ("The terrain is read in rows, but it might be in columns."));
  if (terrain->chunks.branch != NULL && !terrain->chunks.is_size_sure)
    say (sentences, _ ("Too few cells show how wide a chunk is; it is taken to be %u tiles."),
         terrain->chunks.width);
  doubt_tile (terrain, sentences);
  if (self->has_more_layers)
    say (sentences, "%s", _ ("There are more layers than the guess takes."));
  else if (is_sampled &&
           (terrain->stack_depth > 0 || terrain->key.n_numbers == 3 || terrain->position.z != NULL))
    say (sentences, "%s",
         _ ("Only a sample was studied, so a layer with few cells may be missing."));
  if (self->is_y_up && keep_candidate_find_sky (terrain) == KEEP_SKY_AT_HIGH_Y)
    say (sentences, "%s", _ ("The sky seems to lie at high y, so y is taken to grow upwards."));
  else if (self->is_y_up && terrain->has_vectors)
    say (sentences, "%s", _ ("Places have an x, a y and a z, so y is taken to grow upwards."));
}

/* A whole number in most slots that is neither the item nor the count; NULL if there is none. */
static KeepBranch *
find_other_number (const KeepGuessedInventory *inventory)
{
  GPtrArray *members = keep_branch_get_members (inventory->slots);

  for (guint i = 0; i < members->len; i++)
    if (members->pdata[i] != inventory->item && keep_field_is_whole (members->pdata[i], 1) &&
        keep_branch_get_presence (members->pdata[i], inventory->slots) >= 0.5)
      return members->pdata[i];
  return NULL;
}

static void
doubt_counts (const KeepGuessedKind *kind, GPtrArray *sentences)
{
  for (guint i = 0; i < kind->inventories->len; i++)
    {
      const KeepGuessedInventory *inventory =
          &g_array_index (kind->inventories, KeepGuessedInventory, i);
      KeepBranch *number = inventory->count == NULL ? find_other_number (inventory) : NULL;
      g_autofree char *slots = keep_branch_dup_label (inventory->holder, NULL);
      g_autofree char *name =
          number != NULL ? keep_branch_dup_label (number, inventory->slots) : NULL;

      if (number != NULL)
        say (sentences, _ ("Each slot at %s is taken to hold one item, but %s might be its count."),
             slots, name);
    }
}

/**
 * keep_guess_list_doubts:
 * @self: a guess
 *
 * Says what the guess is unsure of, for the user to look at.
 *
 * Returns: (transfer full): sentences of plain text
 *
 * Since: 0.2
 */
GStrv
keep_guess_list_doubts (KeepGuess *self)
{
  GPtrArray *sentences = g_ptr_array_new ();

  g_return_val_if_fail (KEEP_IS_GUESS (self), NULL);

  doubt_place (self, sentences);
  if (self->terrain != NULL)
    doubt_terrain (self, sentences);
  if (!self->are_units_sure && keep_guess_is_save (self))
    say (sentences, _ ("Going by their range, records’ positions are taken to count %u to a tile."),
         self->units);
  for (guint i = 0; i < self->kinds->len && keep_guess_is_save (self); i++)
    doubt_counts (keep_guess_get_kind (self, i), sentences);
  return to_strv (sentences);
}
