/* A form: what we understand of its subject in groups of our making, and then all the rest. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "edit/keep-form-private.h"
#include "profile/keep-profile-private.h"

/* A group within another starts open if it has few rows, unless it is itself one of many. */
#define FEW_ROWS 4
#define MANY_ROWS 12
/* A raw tree of up to this many bytes starts with everything open. */
#define SMALL_TEXT 1500

static gboolean
is_button (const KeepControl *control)
{
  return control->type > KEEP_CONTROL_JSON;
}

/* Takes the first @count of @controls into a new group. */
static KeepControl *
make_range (KeepControl *const *controls, guint count, guint first_number, gboolean is_list)
{
  g_autofree char *label =
      is_list ? g_strdup_printf ("%'u – %'u", first_number, first_number + count - 1)
              : g_strjoin (" – ", controls[0]->label, controls[count - 1]->label, NULL);
  KeepControl *range = keep_control_new (KEEP_CONTROL_GROUP, label);

  range->pointer = g_strdup (controls[0]->pointer);
  for (guint i = 0; i < count; i++)
    g_ptr_array_add (range->children, controls[i]);
  return range;
}

/* Splits too many values into ranges, and those again, so that opening a group is always quick. */
static void
split_group (KeepControl *group, guint first_number, gboolean is_list)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new ();
  g_autofree KeepControl **all = NULL;
  gsize n_all;
  guint size = KEEP_MOST_GROUP_ROWS;
  guint n_ranges = 0;

  if (group->children->len <= KEEP_MOST_GROUP_ROWS)
    return;
  all = (KeepControl **) g_ptr_array_steal (group->children, &n_all);
  for (gsize i = 0; i < n_all; i++)
    g_ptr_array_add (is_button (all[i]) ? group->children : values, all[i]);
  while (size * KEEP_MOST_GROUP_ROWS < values->len)
    size *= KEEP_MOST_GROUP_ROWS;
  for (guint i = 0; i < values->len; i += size)
    {
      KeepControl *range = make_range ((KeepControl **) values->pdata + i,
                                       MIN (size, values->len - i), first_number + i, is_list);

      split_group (range, first_number + i, is_list);
      g_ptr_array_insert (group->children, (int) n_ranges++, range);
    }
}

static int
compare_buttons_last (gconstpointer a, gconstpointer b)
{
  return is_button (*(KeepControl *const *) a) - is_button (*(KeepControl *const *) b);
}

/* Whether @group is one of a file's many rooms, but not the open one. */
static gboolean
is_another_room (const KeepFormBuilder *self, const KeepControl *group)
{
  const char *room =
      self->handle == 0 && !self->is_own ? self->profile->layout->room_pointer : NULL;
  const char *last = room != NULL ? strrchr (room, '/') : NULL;
  gsize length = last != NULL ? last + 1 - room : 0;

  return last != NULL && group->pointer != NULL && strncmp (group->pointer, room, length) == 0 &&
         strchr (group->pointer + length, '/') == NULL && !g_str_equal (group->pointer, room);
}

/* Drops the groups that have got nothing, and says which start open. */
static void
arrange (const KeepFormBuilder *self, KeepControl *group, guint depth, gboolean is_in_long_group)
{
  for (guint i = group->children->len; i-- > 0;)
    {
      KeepControl *child = group->children->pdata[i];

      if (child->children == NULL)
        continue;
      arrange (self, child, depth + 1, group->children->len > MANY_ROWS);
      if (child->type == KEEP_CONTROL_GROUP && child->children->len == 0)
        g_ptr_array_remove_index (group->children, i);
    }
  if (self->style == KEEP_FORM_RAW)
    group->starts_open = self->part.json.length <= SMALL_TEXT;
  else
    group->starts_open = !group->is_folded && !is_in_long_group && !is_another_room (self, group) &&
                         group->children->len <=
                             (depth == 1 || group->field != NULL ? KEEP_MOST_GROUP_ROWS : FEW_ROWS);
  if (group->type == KEEP_CONTROL_GRID)
    return;
  if (depth == 1)
    g_ptr_array_sort (group->children, compare_buttons_last);
  split_group (group, self->style != KEEP_FORM_RAW, group->json_type == KEEP_JSON_ARRAY);
}

/* Every value lies in a group. Those that have none of their own share one. */
static void
add_readable (KeepFormBuilder *self, KeepControl *top)
{
  g_autofree KeepControl **all = NULL;
  KeepControl *general;
  gsize n_all;

  if (self->handle != 0)
    keep_form_add_typed_fields (self, top);
  general = keep_form_add (self, top, KEEP_CONTROL_GROUP, _ ("General"), "");
  if (self->handle == 0)
    keep_form_add_room (self, top, general);
  else
    {
      keep_form_add_record (self, top, general);
      keep_form_add_appearance (self, top);
    }
  keep_form_add_rest (self, top, "", self->part.json);
  all = (KeepControl **) g_ptr_array_steal (top->children, &n_all);
  for (gsize i = 0; i < n_all; i++)
    g_ptr_array_add ((all[i]->type == KEEP_CONTROL_GROUP ? top : general)->children, all[i]);
}

static GPtrArray *
list_controls (KeepFormBuilder *self)
{
  KeepControl *top = keep_control_new (KEEP_CONTROL_GROUP, "");
  GPtrArray *controls = g_ptr_array_ref (top->children);

  self->taken = g_hash_table_new (NULL, NULL);
  if (self->handle != 0 && self->shared == NULL && self->style == KEEP_FORM_READABLE)
    self->stacks = keep_find_stacks (self->profile, self->part.kind, self->part.json);
  if (keep_json_get_kind (self->part.json) < KEEP_JSON_ARRAY)
    keep_form_add_value (self, top, _ ("Value"), "", self->part.json);
  else if (self->style == KEEP_FORM_RAW)
    keep_form_add_rest (self, top, "", self->part.json);
  else
    add_readable (self, top);
  arrange (self, top, 0, FALSE);
  keep_control_free (top);
  g_clear_pointer (&self->taken, g_hash_table_unref);
  g_clear_pointer (&self->stacks, g_hash_table_unref);
  return controls;
}

/* Stops at the first subject that has another blueprint. */
static gboolean
has_blueprint (const KeepRecord *record, const KeepPart *part, gpointer blueprint, GError **error)
{
  return keep_profile_find_blueprint (part->profile, part->kind, part->json) == blueprint;
}

static const KeepBlueprint *
find_shared_blueprint (const KeepFormBuilder *self,
                       const KeepSelection *selection,
                       KeepProgress *progress)
{
  const KeepBlueprint *first =
      keep_profile_find_blueprint (self->profile, self->part.kind, self->part.json);

  return first != NULL && first->fields->len > 0 &&
                 keep_selection_foreach_part (selection, self->snapshot, has_blueprint,
                                              (gpointer) first, progress, NULL)
             ? first
             : NULL;
}

/* With nothing selected, the form is the room's. @ids, which may be NULL, gives references their
 * names. The time that this takes grows with the text of all the subjects. */
KeepForm *
keep_form_new (KeepSnapshot *snapshot,
               const KeepSelection *selection,
               KeepFormStyle style,
               KeepIdIndex *ids,
               KeepProgress *progress,
               GError **error)
{
  KeepProfile *profile = keep_snapshot_get_profile (snapshot);
  guint n_subjects = keep_selection_count (selection);
  const KeepPartRef *first = n_subjects > 0 ? keep_selection_get (selection, 0) : NULL;
  KeepFormBuilder builder = { snapshot, profile, ids, style, .prefix = "", .has_one_kind = TRUE };
  g_autoptr (KeepRecord) record = NULL;
  g_autoptr (GHashTable) shared = NULL;
  KeepForm *self;

  if (n_subjects > 1)
    {
      shared =
          keep_find_shared_fields (snapshot, selection, &builder.has_one_kind, progress, error);
      if (shared == NULL)
        return NULL;
    }
  if (first == NULL)
    builder.part = (KeepPart){ keep_snapshot_get_header (snapshot), "" };
  else
    record = keep_part_ref_resolve (first, snapshot, &builder.part);
  if (first != NULL && record == NULL)
    builder.part.json = KEEP_JSON_NONE;
  builder.handle = first != NULL ? first->handle : 0;
  builder.prefix = first != NULL && n_subjects == 1 ? first->part : "";
  builder.is_own = !keep_profile_has_games_layout (profile);
  builder.shared = shared;
  builder.blueprint = record != NULL ? find_shared_blueprint (&builder, selection, progress) : NULL;

  self = g_atomic_rc_box_new0 (KeepForm);
  self->style = style;
  self->profile = g_object_ref (profile);
  self->handle = n_subjects == 1 ? builder.handle : 0;
  self->subjects = n_subjects > 1 ? keep_selection_copy (selection) : NULL;
  self->controls = builder.part.json.text != NULL ? list_controls (&builder) : g_ptr_array_new ();
  return self;
}

KeepForm *
keep_form_ref (KeepForm *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_form (gpointer data)
{
  KeepForm *self = data;

  g_ptr_array_unref (self->controls);
  g_object_unref (self->profile);
  g_clear_pointer (&self->subjects, keep_selection_free);
}

void
keep_form_unref (KeepForm *self)
{
  g_atomic_rc_box_release_full (self, clear_form);
}

typedef struct
{
  const char *pointer;
  GPtrArray *way; /* to the control that is being looked at */
  GPtrArray *best;
  gsize best_length;
} Tracer;

/* A value that has no control of its own is found at the first within it, else the nearest around.
 */
static void
trace (Tracer *self, GPtrArray *controls)
{
  for (guint i = 0; controls != NULL && i < controls->len; i++)
    {
      const KeepControl *control = controls->pdata[i];
      gboolean is_value = control->json_type != KEEP_JSON_ABSENT || control->is_optional;
      gsize length =
          keep_pointer_is_within (control->pointer, self->pointer)   ? strlen (self->pointer)
          : g_str_equal (control->pointer, self->pointer)            ? strlen (self->pointer) + 1
          : keep_pointer_is_within (self->pointer, control->pointer) ? strlen (control->pointer)
                                                                     : 0;

      g_ptr_array_add (self->way, (gpointer) control);
      if (is_value && length > self->best_length)
        {
          self->best_length = length;
          g_ptr_array_set_size (self->best, 0);
          g_ptr_array_extend (self->best, self->way, NULL, NULL);
        }
      trace (self, control->children);
      g_ptr_array_set_size (self->way, (int) self->way->len - 1);
    }
}

/* The control that best shows @pointer, after those around it. They are borrowed, and may be none.
 */
GPtrArray *
keep_form_trace (KeepForm *self, const char *pointer)
{
  g_autoptr (GPtrArray) way = g_ptr_array_new ();
  Tracer tracer = { pointer, way, g_ptr_array_new () };

  trace (&tracer, self->controls);
  return tracer.best;
}
