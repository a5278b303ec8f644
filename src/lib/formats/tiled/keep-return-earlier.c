/* Which of the maps that were brought back before a returning one follows. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-wording.h"
#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-return-earlier-private.h"
#include "formats/tiled/keep-return-private.h"
#include "model/keep-room-private.h"

/* Reads the map as the successor of @note, into a copy of @room. */
static gboolean
find_kinship (const KeepReturn *model,
              const KeepMapNote *note,
              KeepRoom *room,
              const char *layer,
              KeepKinship *kinship,
              KeepProgress *progress,
              GError **error)
{
  g_autoptr (KeepRoom) copy = keep_room_fork (room);
  g_autoptr (KeepTransaction) trial = keep_transaction_new (copy, "", error);
  g_auto (KeepReturn) coming = keep_return_start (model->map, layer, model->notes, note);
  g_autoptr (KeepSnapshot) before = NULL;
  KeepTransaction *edits =
      trial != NULL ? keep_return_read_changes (&coming, trial, layer, &before, progress, error)
                    : NULL;

  if (edits == NULL)
    return FALSE;
  /* That leaves the baseline as it was exported. */
  keep_transaction_free (edits);
  keep_kinship_init (kinship, &coming);
  return TRUE;
}

static gboolean
has_same_name (const KeepMapNote *note, const KeepTiledMap *map)
{
  g_autofree char *file = g_filename_display_basename (map->path);

  return g_str_equal (note->file, file);
}

/* A file's name only decides between notes that are otherwise as near. */
static gboolean
is_nearer (const KeepKinship *self, const KeepKinship *other, const KeepTiledMap *map)
{
  if (self->n_shared != other->n_shared)
    return self->n_shared > other->n_shared;
  if (self->note->is_outdated != other->note->is_outdated)
    return other->note->is_outdated;
  return has_same_name (self->note, map) && !has_same_name (other->note, map);
}

static gboolean
refuse_doubt (const KeepKinship *nearest, GError **error)
{
  if (nearest->note == NULL)
    return keep_fail_advising (error, KEEP_ERROR_AMBIGUOUS, KEEP_ADVICE_RELATE_MAP,
                               _ ("A map of this export was brought back long ago, and the room no "
                                  "longer knows what it changed. Going on may repeat that"));
  if (nearest->note->is_outdated)
    return keep_fail_advising (error, KEEP_ERROR_AMBIGUOUS, KEEP_ADVICE_RELATE_MAP,
                               _ ("This map has changes that were brought back from “%s” and have "
                                  "been corrected since. It may be an older copy"),
                               nearest->note->file);
  return keep_fail_advising (
      error, KEEP_ERROR_AMBIGUOUS, KEEP_ADVICE_RELATE_MAP,
      _ ("This map lacks changes that were brought back from “%s”. It may be a later version that "
         "corrects them, or another copy of the export"),
      nearest->note->file);
}

/* @all has a kinship for each note, which is empty where the note is of no use. */
static KeepKinship *
get_kinship (GArray *all, guint index)
{
  return &g_array_index (all, KeepKinship, index);
}

/* NULL if all are empty. */
static KeepKinship *
find_nearest (const KeepReturn *self, GArray *all)
{
  KeepKinship *nearest = NULL;

  for (guint i = 0; i < all->len; i++)
    if (get_kinship (all, i)->note != NULL &&
        (nearest == NULL || is_nearer (get_kinship (all, i), nearest, self->map)))
      nearest = get_kinship (all, i);
  return nearest;
}

/* The user gives the number of a note, or its name. */
static gboolean
is_meant (const KeepReturn *self, const KeepMapNote *note, const char *follows)
{
  g_autofree char *number = g_strdup_printf ("%u", note->index + 1);
  g_autofree char *name = follows != NULL ? g_filename_display_basename (follows) : NULL;

  return name != NULL ? g_str_equal (name, number) || g_str_equal (name, note->file)
                      : has_same_name (note, self->map);
}

/* The note that the map would be a later version of; NULL if that cannot be told. Two designers may
 * make the same change, so among several it takes a name, which the content must not contradict. */
static KeepKinship *
find_followed (const KeepReturn *self, GArray *all, const char *follows)
{
  KeepKinship *only = NULL;
  KeepKinship *named = NULL;
  guint n_current = 0;
  guint n_named = 0;

  for (guint i = 0; i < all->len; i++)
    if (!((KeepMapNote *) self->notes->pdata[i])->is_outdated)
      {
        n_current++;
        only = get_kinship (all, i);
        if (only->note != NULL && is_meant (self, only->note, follows) && n_named++ == 0)
          named = only;
      }
  if (follows == NULL && n_current == 1)
    return only->note != NULL ? only : NULL;
  if (n_named != 1)
    return NULL;
  for (guint i = 0; follows == NULL && i < all->len; i++)
    {
      const KeepKinship *rival = get_kinship (all, i);

      if (rival->note != NULL && !rival->note->is_outdated &&
          rival->n_shared > MAX (named->n_shared, rival->n_lacking))
        return NULL;
    }
  return named;
}

static gboolean
refuse_choice (GArray *all, GError **error)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < all->len; i++)
    {
      const KeepMapNote *note = get_kinship (all, i)->note;

      if (note != NULL)
        g_string_append_printf (list, "%s%s (%u)", list->len > 0 ? ", " : "", note->file,
                                note->index + 1);
    }
  return keep_fail (error, KEEP_ERROR_AMBIGUOUS,
                    _ ("Nothing was changed, since it is not clear which map this is a later "
                       "version of. These were brought back, the newest first: %s"),
                    list->str);
}

/* Sets @earlier, unless there is none. A map continues the nearest note if it has all of that.
 * Otherwise only the user knows how they are related. */
gboolean
keep_return_find_earlier (const KeepReturn *self,
                          KeepRoom *room,
                          const KeepImportOptions *options,
                          KeepKinship *earlier,
                          KeepProgress *progress,
                          GError **error)
{
  gboolean is_later = options->relation == KEEP_MAP_RELATION_LATER;
  g_autoptr (GArray) all = g_array_new (FALSE, TRUE, sizeof (KeepKinship));
  KeepKinship *nearest;
  KeepKinship *followed;

  g_array_set_clear_func (g_array_set_size (all, self->notes->len),
                          (GDestroyNotify) keep_kinship_clear);
  for (guint i = 0; i < all->len; i++)
    {
      const KeepMapNote *note = self->notes->pdata[i];

      if (note->json != NULL && !(note->is_outdated && is_later) &&
          !find_kinship (self, note, room, options->layer, get_kinship (all, i), progress, error))
        return FALSE;
    }
  nearest = find_nearest (self, all);
  if (nearest == NULL)
    return all->len == 0 || options->relation != KEEP_MAP_RELATION_UNKNOWN ||
           refuse_doubt (&(KeepKinship){ 0 }, error);
  followed = find_followed (self, all, options->follows);
  if (is_later && followed == NULL)
    return refuse_choice (all, error);
  /* The question names the map that its answer would take changes back from. */
  if (options->relation == KEEP_MAP_RELATION_UNKNOWN &&
      (nearest->n_lacking > 0 || nearest->note->is_outdated))
    return refuse_doubt (followed != NULL && followed->n_lacking > 0 && !nearest->note->is_outdated
                             ? followed
                             : nearest,
                         error);
  if (is_later)
    nearest = followed;
  *earlier = *nearest;
  nearest->common = NULL;
  return TRUE;
}
