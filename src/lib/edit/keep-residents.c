/* An entity that crosses an area's border moves into or out of the area's own list. */

#include "config.h"

#include <math.h>

#include "edit/keep-selection.h"
#include "edit/keep-transaction-private.h"
#include "json/keep-json-private.h"

typedef struct
{
  KeepHandle area; /* 0 for the open world */
  char *text;
} Mover;

static void
clear_migrant (gpointer data)
{
  g_free (((Mover *) data)->text);
}

/* The smallest area that holds a point, and its origin. */
static KeepHandle
find_area (GPtrArray *areas, KeepProfile *profile, double x, double y, KeepPart *found)
{
  KeepHandle handle = 0;

  *found = (KeepPart){ 0 };
  for (guint i = 0; i < areas->len; i++)
    {
      KeepPart area;

      keep_record_find_part (areas->pdata[i], profile, "", &area);
      if (keep_rect_contains (keep_part_get_cells (&area), (gint64) floor (x),
                              (gint64) floor (y)) &&
          (handle == 0 || area.width * area.height < found->width * found->height))
        {
          handle = keep_record_get_handle (areas->pdata[i]);
          *found = area;
        }
    }
  return handle;
}

/* Leaves the mover's text NULL if it stays where it is. */
static gboolean
find_new_home (KeepSnapshot *snapshot,
               GPtrArray *areas,
               const KeepPartRef *ref,
               const double *step,
               Mover *mover,
               GError **error)
{
  KeepProfile *profile = keep_snapshot_get_profile (snapshot);
  KeepPart part;
  g_autoptr (KeepRecord) record = keep_part_ref_resolve (ref, snapshot, &part);
  KeepHandle before;
  KeepPart old_home;
  KeepPart home;

  if (record == NULL || part.kind != KEEP_KIND_ENTITIES || part.is_child || !part.is_placed)
    return TRUE;
  before = find_area (areas, profile, part.x - step[0], part.y - step[1], &home);
  mover->area = find_area (areas, profile, part.x, part.y, &home);
  if (mover->area == before || mover->area == (*ref->part != '\0' ? ref->handle : 0))
    return TRUE;
  old_home = keep_part_get_parent (&part, record, profile);
  mover->text =
      keep_part_dup_moved (&part, profile, old_home.x - home.x, old_home.y - home.y, error);
  return mover->text != NULL;
}

static gboolean
put_in_new_home (KeepTransaction *self,
                 const Mover *mover,
                 KeepSelection *selection,
                 GError **error)
{
  g_autofree char *residents = NULL;
  g_autofree char *pointer = NULL;
  KeepHandle handle;

  if (mover->area == 0)
    {
      handle = keep_transaction_add_record (self, KEEP_KIND_ENTITIES, mover->text, error);
      keep_selection_add (selection, handle, "");
      return handle != 0;
    }
  residents = keep_snapshot_dup_field (self->room->snapshot, mover->area, "/entities");
  pointer = g_strdup_printf ("/entities/%zu",
                             *residents != '\0' ? keep_json_count (keep_json_wrap (residents)) : 0);
  keep_selection_add (selection, mover->area, pointer);
  return (*residents != '\0' ||
          keep_transaction_set_field (self, mover->area, "/entities", "[]", error)) &&
         keep_transaction_set_field (self, mover->area, "/entities/-", mover->text, error);
}

/**
 * keep_transaction_settle_residents:
 * @moved: what has just been moved
 * @dx: how far, in tiles
 * @dy: likewise
 *
 * Gives the entities that crossed a border to the area that they are now in, or to the room. They
 * stay where they are in the world.
 *
 * Returns: (transfer full) (nullable): the entities that changed hands, or else @moved
 */
KeepSelection *
keep_transaction_settle_residents (
    KeepTransaction *self, const KeepSelection *moved, double dx, double dy, GError **error)
{
  g_autoptr (GPtrArray) areas =
      keep_snapshot_share_records (self->room->snapshot, KEEP_KIND_AREAS, error);
  g_autoptr (GArray) movers = g_array_new (FALSE, FALSE, sizeof (Mover));
  g_autoptr (KeepSelection) leaving = keep_selection_new ();
  g_autoptr (KeepSelection) arrived = keep_selection_new ();

  if (areas == NULL)
    return NULL;
  g_array_set_clear_func (movers, clear_migrant);
  /* A resident that moves together with its area has not crossed the area's border. */
  for (guint i = 0; i < areas->len; i++)
    if (keep_selection_contains (moved, keep_record_get_handle (areas->pdata[i]), ""))
      return keep_selection_copy (moved);

  for (guint i = 0; areas->len > 0 && i < keep_selection_count (moved); i++)
    {
      const KeepPartRef *ref = keep_selection_get (moved, i);
      Mover mover = { 0 };

      if (!find_new_home (self->room->snapshot, areas, ref, (const double[]){ dx, dy }, &mover,
                          error))
        return NULL;
      if (mover.text == NULL)
        continue;
      g_array_append_val (movers, mover);
      keep_selection_add (leaving, ref->handle, ref->part);
    }
  if (!keep_transaction_delete_selection (self, leaving, error))
    return NULL;
  for (guint i = 0; i < movers->len; i++)
    if (!put_in_new_home (self, &g_array_index (movers, Mover, i), arrived, error))
      return NULL;
  return keep_selection_copy (movers->len > 0 ? arrived : moved);
}
