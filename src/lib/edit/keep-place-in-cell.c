/* Adding a record so that it is seen in a cell, wherever that puts its position. */

#include "config.h"

#include <math.h>

#include "edit/keep-place-in-cell.h"
#include "edit/keep-selection.h"
#include "edit/keep-transaction-private.h"
#include "model/keep-figure.h"
#include "model/keep-part-box-private.h"

/* How far a part that is in the middle of a cell in row @y goes, to be seen in that cell. A sprite
 * stands on its floor, an area has its middle there, and a shape starts at its corner. */
static KeepVector
find_shift (const KeepPart *part, gint64 y)
{
  KeepFigure figure = keep_part_get_figure (part);
  KeepBox box = keep_part_get_drawn_box (part);

  if (part->width > 0)
    return (KeepVector){ -floor (part->width / 2), -floor (part->height / 2) };
  if (keep_figure_is_shape (&figure) && !keep_figure_type_has_points (figure.type))
    return (KeepVector){ -0.5, -0.5 };
  if (!part->is_placed || figure.type != KEEP_FIGURE_SPRITE || keep_part_names_a_cell (part))
    return (KeepVector){ 0 };
  return (KeepVector){ 0, (double) y + 1 - (box.y + box.height) };
}

/* Gives a part that is in no room the place that it would get in cell @x, @y, for a preview. */
void
keep_part_stand_in_cell (KeepPart *self, gint64 x, gint64 y)
{
  double across = keep_profile_get_units_per_tile (self->profile, self->kind);
  double down = keep_profile_get_units_per_row (self->profile, self->kind);
  KeepVector shift;

  self->is_placed = TRUE;
  self->x = floor (((double) x + 0.5) * across) / across;
  self->y = (floor (((double) y + 0.5) * down) + self->profile->layout->is_y_up) / down;
  if (self->kind == KEEP_KIND_CHUNKS)
    self->width = self->height = 1 / across;
  if (self->kind == KEEP_KIND_AREAS)
    {
      self->width = self->height = 1;
      keep_json_get_double (keep_json_lookup (self->json, "/size/w"), &self->width);
      keep_json_get_double (keep_json_lookup (self->json, "/size/h"), &self->height);
    }
  shift = find_shift (self, y);
  self->x += round (shift.x * across) / across;
  self->y += round (shift.y * down) / down;
}

/* A designer may give the blueprint fields later, which its records must then get. */
static gboolean
name_blueprint (KeepTransaction *self,
                KeepHandle handle,
                const KeepPart *part,
                const char *name,
                GError **error)
{
  g_autofree char *json = name != NULL ? keep_json_quote (name) : NULL;

  return name == NULL || keep_profile_has_games_layout (part->profile) ||
         keep_json_member (part->json, "blueprint").text != NULL ||
         keep_profile_find_blueprint (part->profile, part->kind, part->json) ==
             keep_profile_get_blueprint (part->profile, name) ||
         keep_transaction_set_field (self, handle, "/blueprint", json, error);
}

/* As keep_transaction_place(), so that the record is seen in cell @x, @y. */
KeepHandle
keep_transaction_place_in_cell (
    KeepTransaction *self, KeepKind kind, const char *blueprint, gint64 x, gint64 y, GError **error)
{
  KeepHandle handle =
      keep_transaction_place (self, kind, blueprint, (double) x + 0.5, (double) y + 0.5, error);
  g_autoptr (KeepRecord) record =
      handle != 0 ? keep_snapshot_dup_record (self->room->snapshot, handle, error) : NULL;
  g_autoptr (KeepSelection) added = keep_selection_new ();
  KeepPart part;
  KeepVector shift;

  if (record == NULL)
    return 0;
  part = keep_record_get_part (record, self->room->snapshot->profile);
  if (!name_blueprint (self, handle, &part, blueprint, error))
    return 0;
  shift = find_shift (&part, y);
  keep_selection_add (added, handle, "");
  return (shift.x == 0 && shift.y == 0) ||
                 keep_transaction_move_selection (self, added, shift.x, shift.y, error)
             ? handle
             : 0;
}
