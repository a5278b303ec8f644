/* Making shapes, and changing the values of figures. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "edit/keep-edit-fields.h"
#include "edit/keep-edit-figures-private.h"
#include "edit/keep-selection-private.h"
#include "edit/keep-transaction-private.h"
#include "model/keep-record-private.h"
#include "model/keep-snapshot-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"

/* A game may refuse a save with a member that it does not know. */
gboolean
keep_profile_require_figures (KeepProfile *self, GError **error)
{
  return !keep_profile_has_games_layout (self) ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("This game’s save has no place for a new shape"));
}

gboolean
keep_require_figure_size (KeepVector extent, GError **error)
{
  return (fabs (extent.x) <= KEEP_MAX_FIGURE_SIDE && fabs (extent.y) <= KEEP_MAX_FIGURE_SIDE) ||
         keep_fail (error, KEEP_ERROR_LIMIT, _ ("A shape can reach at most %'d tiles each way"),
                    KEEP_MAX_FIGURE_SIDE);
}

/* NULL for @json unsets a value of ours, and with the last one the whole figure goes. */
static void
put_ours (const char *pointer, const char *json, char **text, GError **error)
{
  KeepJson figure;

  keep_text_put (text, pointer, json, error);
  figure = keep_json_lookup (keep_json_wrap (*text), KEEP_FIGURE_POINTER);
  if (keep_json_get_kind (figure) == KEEP_JSON_OBJECT && keep_json_count (figure) == 0)
    keep_text_put (text, KEEP_FIGURE_POINTER, NULL, error);
}

/* A value that @is_usual is left out of our own member. A game's record neither loses a member for
 * it, nor gains one. */
static void
put_value (const KeepFigure *self,
           KeepFigureValue value,
           const char *json,
           gboolean is_usual,
           char **text,
           GError **error)
{
  if (!self->layout->is_games)
    put_ours (self->layout->pointers[value], is_usual ? NULL : json, text, error);
  else if (*text == NULL || (is_usual && keep_figure_find_value (self, value).text == NULL))
    return;
  else if (keep_figure_layout_require (self->layout, value, error))
    keep_text_put (text, self->layout->pointers[value], json, error);
  else
    g_clear_pointer (text, g_free);
}

void
keep_figure_put_number (
    const KeepFigure *self, KeepFigureValue value, double number, char **text, GError **error)
{
  if (*text != NULL && keep_figure_layout_require (self->layout, value, error))
    keep_text_put_number (text, self->layout->pointers[value], number, error);
  else
    g_clear_pointer (text, g_free);
}

void
keep_figure_put_switch (
    const KeepFigure *self, KeepFigureValue value, gboolean is_on, char **text, GError **error)
{
  static const char *const spellings[2][2] = { { "false", "true" }, { "0", "1" } };
  gboolean is_number =
      self->layout->is_games &&
      keep_json_get_kind (keep_figure_find_value (self, value)) == KEEP_JSON_NUMBER;

  put_value (self, value, spellings[is_number][is_on != FALSE],
             !is_on == (value != KEEP_FIGURE_VISIBLE), text, error);
}

void
keep_figure_put_rotation (const KeepFigure *self, double degrees, char **text, GError **error)
{
  double turn = self->layout->units_per_turn;
  double share = fmod (fmod (turn > 0 ? degrees : -degrees, 360) + 360, 360) / 360;
  g_autofree char *json = keep_text_dup_number (round (share * fabs (turn) * 1e6) / 1e6);

  if (fmod (degrees - self->rotation, 360) != 0)
    put_value (self, KEEP_FIGURE_ROTATION, json, share == 0, text, error);
}

/* Copies what lies between the last value and @old, and then takes @json in the place of that. */
static void
splice_next (GString *out, const char **copied, KeepJson old, char *json)
{
  g_string_append (g_string_append_len (out, *copied, old.text - *copied), json);
  *copied = keep_json_end (old);
  g_free (json);
}

/* Ends such splices of @whole, and puts the result where that lies in @text. */
static void
put_spliced (GString *out, const char *copied, KeepJson whole, const char *pointer, char **text)
{
  KeepJson place = keep_json_lookup (keep_json_wrap (*text), pointer);
  g_autofree char *before = place.text != NULL ? *text : NULL;

  g_string_append_len (out, copied, keep_json_end (whole) - copied);
  if (before != NULL)
    *text = keep_json_replace (keep_json_wrap (before), place, out->str);
}

/* Moves the points of a polygon or a path, in its own coordinates. */
void
keep_figure_map_points (
    const KeepFigure *self, KeepMapFunc func, gconstpointer user_data, char **text, GError **error)
{
  g_autoptr (GArray) points = keep_figure_list_points (self);
  g_autoptr (GString) out = g_string_new (NULL);
  KeepJson list = keep_figure_find_value (self, KEEP_FIGURE_POINTS);
  const char *copied = list.text;

  if (*text == NULL || points->len == 0)
    return;
  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    {
      KeepVector point = func (g_array_index (points, KeepVector, iter.index), user_data);

      if (!keep_require_figure_size (point, error))
        {
          g_clear_pointer (text, g_free);
          return;
        }
      splice_next (out, &copied, iter.value, keep_dup_point (self->units, iter.value, point));
    }
  put_spliced (out, copied, list, self->layout->pointers[KEEP_FIGURE_POINTS], text);
}

/* Moves the points of the fields of a part that has itself gone by @shift. They are points of the
 * room to @func, and stay where they are without one. Absolute ones are left alone. */
void
keep_part_map_points (const KeepPart *self,
                      KeepShift shift,
                      KeepMapFunc func,
                      gconstpointer user_data,
                      char **text,
                      GError **error)
{
  const KeepBlueprint *blueprint =
      keep_profile_find_typed_blueprint (self->profile, self->kind, self->json);
  KeepPart moved = *self;

  moved.x += shift.dx;
  moved.y += shift.dy;
  for (guint i = 0; blueprint != NULL && i < blueprint->fields->len; i++)
    {
      const KeepTypedField *field = blueprint->fields->pdata[i];
      g_autoptr (GArray) values = keep_typed_field_list_values (field, self->json);
      g_autoptr (GString) out = g_string_new (NULL);
      KeepJson whole = keep_json_lookup (self->json, field->pointer);
      const char *copied = whole.text;
      KeepVector point;

      if (field->type != KEEP_FIELD_POINT || field->is_absolute || values->len == 0)
        continue;
      for (guint j = 0; j < values->len; j++)
        {
          KeepJson value = g_array_index (values, KeepJson, j);

          if (keep_part_locate_point (self, field, value, &point))
            splice_next (out, &copied, value,
                         keep_part_dup_point (&moved, field, value,
                                              func != NULL ? func (point, user_data) : point));
        }
      put_spliced (out, copied, whole, field->pointer, text);
    }
}

/* A rectangle, an ellipse and a text span the first two of the @points, which are in the room. The
 * record is in no room yet. */
KeepRecord *
keep_make_shape (KeepProfile *profile,
                 KeepFigureType type,
                 const KeepVector *points,
                 guint n_points,
                 GError **error)
{
  gboolean has_points = keep_figure_type_has_points (type);
  KeepVector origin =
      has_points ? points[0]
                 : (KeepVector){ fmin (points[0].x, points[1].x), fmin (points[0].y, points[1].y) };
  double pixels = profile->tile_size;
  g_autoptr (GString) list = g_string_new ("[");
  g_autofree char *figure =
      keep_json_format (type == KEEP_FIGURE_TEXT ? "{'shape':%s,'text':%s}" : "{'shape':%s}",
                        keep_figure_type_get_name (type), keep_figure_type_get_label (type));
  g_autofree char *text = NULL;

  if (!keep_profile_require_figures (profile, error) ||
      !keep_rect_require_valid (keep_box_get_cells ((KeepBox){ origin.x, origin.y, 1, 1 }), error))
    return NULL;
  for (guint i = 0; i < n_points; i++)
    {
      KeepVector own = { points[i].x - origin.x,
                         (points[i].y - origin.y) * keep_profile_get_aspect (profile) };
      g_autofree char *point = keep_dup_point ((KeepVector){ pixels, pixels }, KEEP_JSON_NONE, own);

      if (!keep_require_figure_size (own, error))
        return NULL;
      keep_json_append (list, "~%j", keep_json_wrap (point));
    }
  text = g_strdup ("{}");
  keep_profile_put_versions (profile, KEEP_KIND_ENTITIES, &text);
  for (int axis = 0; axis < 2; axis++)
    keep_text_put_number (
        &text, keep_profile_get_pointer (profile, KEEP_KIND_ENTITIES, KEEP_ROLE_X + axis),
        axis == 0 ? origin.x * pixels : origin.y * profile->tile_height, error);
  /* A server that saves only placed things would otherwise drop it. */
  keep_text_put (&text, "/persist", "true", error);
  keep_text_put (&text, KEEP_FIGURE_POINTER, figure, error);
  if (has_points)
    keep_text_put (&text, KEEP_FIGURE_POINTER "/points", g_string_append_c (list, ']')->str, error);
  else
    {
      keep_text_put_number (&text, KEEP_FIGURE_POINTER "/size/w",
                            fabs (points[1].x - points[0].x) * pixels, error);
      keep_text_put_number (&text, KEEP_FIGURE_POINTER "/size/h",
                            fabs (points[1].y - points[0].y) * profile->tile_height, error);
    }
  return text != NULL ? keep_record_new_take (keep_handle_new (KEEP_KIND_ENTITIES, 1),
                                              g_steal_pointer (&text))
                      : NULL;
}

typedef struct
{
  const KeepSelection *selection;
  KeepHandle handle;
  KeepShiftFunc func;
  KeepRewriteFunc rewrite;
  gpointer user_data;
} Rewriting;

static KeepShift
shift_if_selected (const KeepPart *part,
                   const KeepPart *parent,
                   KeepShift parents_shift,
                   gpointer user_data)
{
  const Rewriting *self = user_data;

  return self->func != NULL &&
                 keep_selection_contains (self->selection, self->handle, part->pointer)
             ? self->func (part, parent, parents_shift, self->user_data)
             : parents_shift;
}

static void
rewrite_if_selected (
    const KeepPart *part, KeepShift shift, char **text, gpointer user_data, GError **error)
{
  const Rewriting *self = user_data;

  if (keep_selection_contains (self->selection, self->handle, part->pointer))
    self->rewrite (part, shift, text, self->user_data, error);
}

/* As keep_record_dup_rewritten(), for the selected parts that have a position. @func may be NULL.
 */
gboolean
keep_transaction_rewrite_selection (KeepTransaction *self,
                                    const KeepSelection *selection,
                                    KeepShiftFunc func,
                                    KeepRewriteFunc rewrite,
                                    gpointer user_data,
                                    GError **error)
{
  KeepProfile *profile = self->room->snapshot->profile;
  Rewriting rewriting = { selection, 0, func, rewrite, user_data };
  guint count = keep_selection_count (selection);
  gboolean is_done = keep_selection_require_room (selection, self->room->snapshot, error);

  for (guint i = 0; is_done && i < count; i++)
    {
      g_autoptr (KeepRecord) record = NULL;
      g_autofree char *text = NULL;

      if (keep_selection_get (selection, i)->handle == rewriting.handle)
        continue;
      rewriting.handle = keep_selection_get (selection, i)->handle;
      if (keep_progress_report (self->progress, (double) i / count, error))
        record = keep_snapshot_dup_record (self->room->snapshot, rewriting.handle, error);
      if (record != NULL)
        text = keep_record_dup_rewritten (record, profile, shift_if_selected, rewrite_if_selected,
                                          &rewriting, error);
      is_done = text != NULL &&
                (keep_json_same_text (keep_json_wrap (text), keep_record_get_json (record)) ||
                 keep_transaction_put_text (self, rewriting.handle, record, g_steal_pointer (&text),
                                            error));
    }
  keep_transaction_announce (self);
  return is_done;
}

typedef struct
{
  KeepFigureValue value;
  gboolean is_on;
} Switch;

static void
put_switch (const KeepPart *part, KeepShift shift, char **text, gpointer user_data, GError **error)
{
  const Switch *wanted = user_data;
  KeepFigure figure = keep_part_get_figure (part);

  keep_figure_put_switch (&figure, wanted->value, wanted->is_on, text, error);
}

gboolean
keep_transaction_set_hidden (KeepTransaction *self,
                             const KeepSelection *selection,
                             gboolean is_hidden,
                             GError **error)
{
  return keep_transaction_rewrite_selection (self, selection, NULL, put_switch,
                                             &(Switch){ KEEP_FIGURE_VISIBLE, !is_hidden }, error);
}

gboolean
keep_transaction_set_locked (KeepTransaction *self,
                             const KeepSelection *selection,
                             gboolean is_locked,
                             GError **error)
{
  return keep_transaction_rewrite_selection (self, selection, NULL, put_switch,
                                             &(Switch){ KEEP_FIGURE_LOCKED, is_locked }, error);
}
