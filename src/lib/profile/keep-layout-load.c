/* Compiles a layout's JSON. The profile's schema has checked the types of its members; this finds
 * what makes no sense together. */

#include "config.h"

#include "base/keep-error-private.h"
#include "profile/keep-layout-compiler-private.h"
#include "json/keep-json-private.h"

#define MOST_POINTER_DEPTH 32

gboolean
keep_compiler_reject (KeepLayoutCompiler *self, KeepJson place, const char *message)
{
  if (self->fault.text == NULL)
    self->fault = place;
  if (self->error == NULL)
    keep_set_error (&self->error, KEEP_ERROR_PROFILE, "%s", message);
  return FALSE;
}

/* NULL if the member is absent or faulty. */
char *
keep_compiler_dup_pointer (KeepLayoutCompiler *self, KeepJson object, const char *name)
{
  KeepJson value = keep_json_member (object, name);
  g_autofree char *pointer = keep_json_dup_string (value);
  const char *plain = pointer;
  g_autoptr (GError) error = NULL;

  if (pointer == NULL)
    return NULL;
  if (g_str_has_prefix (pointer, KEEP_ROOM_PLACEHOLDER))
    plain += strlen (KEEP_ROOM_PLACEHOLDER);
  if (!keep_json_pointer_check (plain, &error) ||
      keep_json_pointer_depth (plain) > MOST_POINTER_DEPTH)
    {
      keep_compiler_reject (self, value,
                            error != NULL ? error->message : _ ("This pointer is too long"));
      return NULL;
    }
  return g_strconcat (plain != pointer ? self->layout->room_pointer ?: "" : "", plain, NULL);
}

/* The step at the member `at`, from @start or else from the root. */
KeepStep *
keep_compiler_follow_path (KeepLayoutCompiler *self,
                           KeepStep *start,
                           KeepJson object,
                           gboolean to_chunks)
{
  g_autofree char *path = keep_json_dup_string (keep_json_member (object, "at"));
  const char *rest = path;
  g_autoptr (GError) error = NULL;
  KeepStep *step;

  if (path == NULL)
    {
      keep_compiler_reject (self, object, _ ("This needs a path in “at”"));
      return NULL;
    }
  if (start == NULL && g_str_has_prefix (path, KEEP_ROOM_PLACEHOLDER))
    {
      start = keep_step_follow_names (self->layout->root, self->layout->room_pointer ?: "");
      rest += strlen (KEEP_ROOM_PLACEHOLDER);
    }
  step = keep_step_follow (start != NULL ? start : self->layout->root, rest, to_chunks, &error);
  if (step == NULL)
    keep_compiler_reject (self, keep_json_member (object, "at"), error->message);
  return step;
}

/* Leaves @units as they are if the object has no `unitsPerTile`, or 0. */
void
keep_compiler_read_units (KeepLayoutCompiler *self, KeepJson object, double units[2])
{
  KeepJson json = keep_json_member (object, "unitsPerTile");
  gboolean is_pair = keep_json_get_kind (json) == KEEP_JSON_ARRAY;

  if (is_pair && self->layout->origin == KEEP_LAYOUT_BUILT_IN)
    keep_compiler_reject (self, json, _ ("In Tilekeep’s own format, tiles are square"));
  for (int axis = 0; axis < 2 && json.text != NULL; axis++)
    {
      double number = -1;

      keep_json_get_double (is_pair ? keep_json_element (json, axis) : json, &number);
      if (number < 0 || (is_pair && (number == 0 || keep_json_count (json) != 2)))
        keep_compiler_reject (self, json,
                              _ ("“unitsPerTile” must be a positive number, or a pair of them"));
      else if (number > 0)
        units[axis] = number;
    }
}

static void
clear_condition (gpointer data)
{
  g_free (((KeepCondition *) data)->pointer);
  g_free (((KeepCondition *) data)->value);
}

GArray *
keep_compiler_read_conditions (KeepLayoutCompiler *self, KeepJson object)
{
  GArray *conditions = g_array_new (FALSE, FALSE, sizeof (KeepCondition));

  g_array_set_clear_func (conditions, clear_condition);
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (object, "where"));
       keep_json_iter_next (&iter) && iter.key.text != NULL;)
    {
      KeepCondition condition = { keep_json_dup_string (iter.key),
                                  keep_json_is_string (iter.value, KEEP_ROOM_PLACEHOLDER)
                                      ? keep_json_quote (self->layout->room ?: "")
                                      : keep_json_dup_strict (iter.value),
                                  KEEP_MAX_PICKS - 1 - conditions->len,
                                  keep_json_is_string (iter.value, "*") };

      condition.is_number =
          keep_json_get_double (keep_json_wrap (condition.value), &condition.number);
      g_array_append_val (conditions, condition);
      if (condition.pointer[0] != '/' || !keep_json_pointer_check (condition.pointer, NULL) ||
          keep_json_pointer_depth (condition.pointer) > MOST_POINTER_DEPTH || conditions->len > 8)
        {
          keep_compiler_reject (self, iter.key,
                                _ ("“where” takes up to 8 pointers, each with its value"));
          g_array_set_size (conditions, 0);
          break;
        }
    }
  return conditions;
}

static void
clear_layout (gpointer data)
{
  KeepLayout *self = data;

  g_free (self->text);
  g_free (self->seed);
  g_free (self->version);
  g_free (self->name);
  g_free (self->rooms_at);
  g_free (self->rooms_id);
  g_free (self->room_pointer);
  g_free (self->room);
  g_strfreev (self->rooms);
  keep_step_free (self->root);
  g_ptr_array_unref (self->layers);
  g_ptr_array_unref (self->cells);
  g_ptr_array_unref (self->kinds);
}

KeepLayout *
keep_layout_ref (KeepLayout *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
keep_layout_unref (KeepLayout *self)
{
  g_atomic_rc_box_release_full (self, clear_layout);
}

static KeepLayout *
allocate_layout (KeepLayoutOrigin origin)
{
  KeepLayout *self = g_atomic_rc_box_new0 (KeepLayout);

  self->origin = origin;
  self->root = keep_step_new_root ();
  self->layers = g_ptr_array_new_with_free_func (keep_layer_layout_free);
  self->cells = g_ptr_array_new_with_free_func (keep_cell_layout_free);
  self->kinds = g_ptr_array_new_with_free_func (keep_kind_layout_free);
  while (self->kinds->len < KEEP_N_OWN_KINDS)
    keep_layout_add_kind (self);
  return self;
}

/* Our own format. @positions is the profile's member `position`. */
KeepLayout *
keep_layout_new_built_in (KeepJson positions)
{
  KeepLayout *self = allocate_layout (KEEP_LAYOUT_BUILT_IN);

  self->text = g_strdup ("{\"extends\":\"tilekeep\"}");
  self->seed = g_strdup ("/seed");
  self->version = g_strdup ("/v");
  self->name = g_strdup ("/name");
  keep_step_follow_names (self->root, "/terrain")->own = KEEP_OWN_TERRAIN;
  keep_step_follow_names (self->root, "/layers")->own = KEEP_OWN_LAYERS;
  for (KeepKind own = 0; own < KEEP_N_OWN_KINDS; own++)
    {
      KeepKindLayout *kind = self->kinds->pdata[own];
      g_autofree char *position =
          keep_json_dup_string (keep_json_member (positions, keep_kind_get_name (own)));

      kind->name = g_strdup (keep_kind_get_name (own));
      if (own == KEEP_KIND_AREAS || own == KEEP_KIND_CHUNKS)
        keep_layout_make_own_kind (self, kind, own == KEEP_KIND_AREAS ? "/origin" : "");
      else
        keep_layout_make_own_kind (
            self, kind,
            position != NULL && keep_json_pointer_check (position, NULL) ? position : "/pos");
    }
  return self;
}

static void
read_games_layout (KeepLayoutCompiler *self, KeepJson json)
{
  KeepLayout *layout = self->layout;
  KeepJson rooms = keep_json_member (json, "rooms");

  layout->seed = keep_compiler_dup_pointer (self, json, "seed");
  layout->version = keep_compiler_dup_pointer (self, json, "version");
  layout->name = keep_compiler_dup_pointer (self, json, "name");
  layout->is_y_up = keep_json_is_true (keep_json_member (json, "yUp"));
  layout->rooms_at = keep_compiler_dup_pointer (self, rooms, "at");
  layout->rooms_id = keep_compiler_dup_pointer (self, rooms, "id");
  if (rooms.text != NULL && layout->rooms_at == NULL)
    keep_compiler_reject (self, rooms, _ ("This needs a path in “at”"));
  keep_compiler_read_layers (self, keep_json_member (json, "layers"));
}

/* After a failure, @fault is its place in @json. */
KeepLayout *
keep_layout_new (KeepJson json, const KeepLayoutContext *context, KeepJson *fault, GError **error)
{
  gboolean is_own = keep_json_member (json, "extends").text != NULL;
  g_autoptr (KeepLayout) layout =
      is_own ? keep_layout_new_built_in (context->positions) : allocate_layout (context->origin);
  KeepLayoutCompiler self = { layout };

  g_free (layout->text);
  layout->text = keep_json_dup_strict (json);
  layout->room_pointer = g_strdup (context->room_pointer);
  layout->room = g_strdup (context->room);
  if (keep_json_get_kind (json) != KEEP_JSON_OBJECT)
    keep_compiler_reject (&self, json, _ ("This must be an object, in braces"));
  else if (!is_own)
    read_games_layout (&self, json);
  else if (keep_json_member (json, "layers").text != NULL)
    keep_compiler_reject (&self, json, _ ("A layout that extends ours has only “records”"));
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (json, "records"));
       self.error == NULL && keep_json_iter_next (&iter);)
    keep_compiler_read_kind (&self, iter.value);
  keep_compiler_require_own_members (&self, json);

  if (self.error == NULL)
    return g_steal_pointer (&layout);
  if (fault != NULL)
    *fault = self.fault;
  g_propagate_error (error, self.error);
  return NULL;
}
