/* Compiles a layout's JSON. The profile's schema has checked the types of its members; this finds
 * what makes no sense together. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "profile/keep-layout-private.h"
#include "json/keep-json-private.h"

#define ROOM_PLACEHOLDER "{room}"
#define MOST_CHUNK_SIDE 4096
#define MOST_POINTER_DEPTH 32

static const char *const pick_names[KEEP_N_PLACE_PICKS] = { "x", "y",     "position", "w",
                                                            "h", "count", "index" };
static const char *const role_names[KEEP_N_ROLES] = { "id", "name", "type",     "owner",
                                                      "x",  "y",    "position", "stats" };

typedef struct
{
  KeepLayout *layout;
  KeepJson fault;
  GError *error;
} Compiler;

static gboolean
reject (Compiler *self, KeepJson place, const char *message)
{
  if (self->fault.text == NULL)
    self->fault = place;
  if (self->error == NULL)
    keep_set_error (&self->error, KEEP_ERROR_PROFILE, "%s", message);
  return FALSE;
}

/* NULL if the member is absent or faulty. */
static char *
dup_pointer (Compiler *self, KeepJson object, const char *name)
{
  KeepJson value = keep_json_member (object, name);
  g_autofree char *pointer = keep_json_dup_string (value);
  const char *plain = pointer;
  g_autoptr (GError) error = NULL;

  if (pointer == NULL)
    return NULL;
  if (g_str_has_prefix (pointer, ROOM_PLACEHOLDER))
    plain += strlen (ROOM_PLACEHOLDER);
  if (!keep_json_pointer_check (plain, &error) ||
      keep_json_pointer_depth (plain) > MOST_POINTER_DEPTH)
    {
      reject (self, value, error != NULL ? error->message : _ ("This pointer is too long"));
      return NULL;
    }
  return g_strconcat (plain != pointer ? self->layout->room_pointer ?: "" : "", plain, NULL);
}

/* The step at the member `at`, from @start or else from the root. */
static KeepStep *
follow_path (Compiler *self, KeepStep *start, KeepJson object, gboolean to_chunks)
{
  g_autofree char *path = keep_json_dup_string (keep_json_member (object, "at"));
  const char *rest = path;
  g_autoptr (GError) error = NULL;
  KeepStep *step;

  if (path == NULL)
    {
      reject (self, object, _ ("This needs a path in “at”"));
      return NULL;
    }
  if (start == NULL && g_str_has_prefix (path, ROOM_PLACEHOLDER))
    {
      start = keep_step_follow_names (self->layout->root, self->layout->room_pointer ?: "");
      rest += strlen (ROOM_PLACEHOLDER);
    }
  step = keep_step_follow (start != NULL ? start : self->layout->root, rest, to_chunks, &error);
  if (step == NULL)
    reject (self, keep_json_member (object, "at"), error->message);
  return step;
}

static double
get_units (KeepJson object, double usual)
{
  double units = 0;

  keep_json_get_double (keep_json_member (object, "unitsPerTile"), &units);
  return units > 0 ? units : usual;
}

static void
clear_condition (gpointer data)
{
  g_free (((KeepCondition *) data)->pointer);
  g_free (((KeepCondition *) data)->value);
}

static GArray *
read_conditions (Compiler *self, KeepJson object)
{
  GArray *conditions = g_array_new (FALSE, FALSE, sizeof (KeepCondition));

  g_array_set_clear_func (conditions, clear_condition);
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (object, "where"));
       keep_json_iter_next (&iter) && iter.key.text != NULL;)
    {
      KeepCondition condition = { keep_json_dup_string (iter.key),
                                  keep_json_is_string (iter.value, ROOM_PLACEHOLDER)
                                      ? keep_json_quote (self->layout->room ?: "")
                                      : keep_json_dup_strict (iter.value),
                                  KEEP_MAX_PICKS - 1 - conditions->len };

      g_array_append_val (conditions, condition);
      if (condition.pointer[0] != '/' || !keep_json_pointer_check (condition.pointer, NULL) ||
          keep_json_pointer_depth (condition.pointer) > MOST_POINTER_DEPTH || conditions->len > 8)
        {
          reject (self, iter.key, _ ("“where” takes up to 8 pointers, each with its value"));
          g_array_set_size (conditions, 0);
          break;
        }
    }
  return conditions;
}

static KeepPicker *
read_picks (Compiler *self, KeepJson object, char **pointers)
{
  KeepPicker *picker = keep_picker_new ();

  for (KeepPick pick = 0; pick < KEEP_N_PLACE_PICKS; pick++)
    {
      pointers[pick] = dup_pointer (self, object, pick_names[pick]);
      keep_picker_add (picker, pointers[pick], pick);
    }
  return picker;
}

static KeepStep *
read_chunks (Compiler *self, KeepJson json, double units_per_tile)
{
  KeepStep *item = follow_path (self, NULL, json, TRUE);
  KeepStep *step = item != NULL ? keep_step_add_chunks (item, keep_json_digest (json, NULL)) : NULL;
  KeepJson units = keep_json_member (json, "units");
  KeepChunkLayout *chunks;

  if (step == NULL || step->chunks != NULL)
    return step;
  chunks = step->chunks = g_new0 (KeepChunkLayout, 1);
  chunks->step = step;
  chunks->picker = read_picks (self, json, chunks->pointers);
  chunks->is_absolute = keep_json_is_true (keep_json_member (json, "absolute"));
  for (int axis = 0; axis < 2; axis++)
    {
      keep_json_get_int (keep_json_element (keep_json_member (json, "size"), axis),
                         &chunks->size[axis]);
      if (chunks->size[axis] < 1 || chunks->size[axis] > MOST_CHUNK_SIDE)
        reject (self, json, _ ("Chunks need a “size” such as [16, 16], of up to 4096 a side"));
      chunks->units[axis] = keep_json_is_string (units, "tiles") ? (double) chunks->size[axis]
                            : keep_json_is_string (units, "pixels")
                                ? (double) chunks->size[axis] * units_per_tile
                                : 1;
    }
  if (!item->is_in_bulk ||
      ((item->captures & KEEP_CHUNK_CAPTURES) == 0 && chunks->pointers[KEEP_PICK_X] == NULL &&
       chunks->pointers[KEEP_PICK_POSITION] == NULL))
    reject (self, json, _ ("Chunks need their place: {x} and {y} in the path, or “x” and “y”"));
  return step;
}

static void
free_cells (gpointer data)
{
  KeepCellLayout *self = data;

  for (KeepPick pick = 0; pick < KEEP_N_PLACE_PICKS; pick++)
    g_free (self->pointers[pick]);
  g_free (self->size_pointers[0]);
  g_free (self->size_pointers[1]);
  g_ptr_array_unref (self->layers);
  g_array_unref (self->conditions);
  keep_picker_free (self->picker);
  g_free (self);
}

/* Of all that says where a layer's cells are. */
static guint64
digest_cells (KeepJson layer)
{
  static const char *const own[] = { "id", "name", "tile", "stack", "empty", "hidden", NULL };
  guint64 digest = 0;

  for (KeepJsonIter iter = keep_json_iter (layer); keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);

      if (name != NULL && !g_strv_contains (own, name))
        digest += keep_json_digest_member (iter.key, iter.value, NULL);
    }
  return digest;
}

static void
check_cells (Compiler *self, KeepJson json, const KeepCellLayout *cells)
{
  guint captures = cells->step->captures & ~KEEP_CHUNK_CAPTURES;

  if (!cells->step->is_in_bulk ||
      (captures == 0 && !cells->has_index && cells->pointers[KEEP_PICK_X] == NULL &&
       cells->pointers[KEEP_PICK_POSITION] == NULL))
    reject (self, json,
            _ ("A layer’s cells need their place: {x} and {y} or {i} in the path, or “x” and “y”"));
  if (cells->pointers[KEEP_PICK_COUNT] != NULL &&
      (cells->pointers[KEEP_PICK_WIDTH] != NULL || cells->pointers[KEEP_PICK_HEIGHT] != NULL ||
       cells->step->lone < 0 || cells->has_index != (cells->step->lone == KEEP_CAPTURE_INDEX)))
    reject (self, json,
            _ ("Runs need a path that ends in {i}, {x} or {y}, and have no “w” or “h”"));
}

static KeepCellLayout *
read_cells (Compiler *self, KeepJson json)
{
  static const char *const size_names[] = { "width", "height" };
  KeepJson chunks = keep_json_member (json, "chunks");
  double units = get_units (json, 1);
  KeepStep *start = chunks.text != NULL ? read_chunks (self, chunks, units) : NULL;
  KeepStep *step = self->error == NULL ? follow_path (self, start, json, FALSE) : NULL;
  KeepCellLayout *cells;

  for (guint i = 0; step != NULL && i < step->cells->len; i++)
    if (((KeepCellLayout *) step->cells->pdata[i])->digest == digest_cells (json))
      return step->cells->pdata[i];
  if (step == NULL)
    return NULL;

  cells = g_new (KeepCellLayout, 1);
  *cells = (KeepCellLayout){
    .layers = g_ptr_array_new (),
    .chunks = start != NULL ? start->chunks : NULL,
    .step = step,
    .conditions = read_conditions (self, json),
    .units_per_tile = units,
    .in_columns = keep_json_is_string (keep_json_member (json, "order"), "columns"),
    .number = self->layout->cells->len,
    .digest = digest_cells (json),
  };
  g_ptr_array_add (self->layout->cells, cells);
  g_ptr_array_add (step->cells, cells);
  cells->picker = read_picks (self, json, cells->pointers);
  cells->has_index = (step->captures & KEEP_CAPTURE_BIT (KEEP_CAPTURE_INDEX)) != 0 ||
                     cells->pointers[KEEP_PICK_INDEX] != NULL;
  for (guint i = 0; i < cells->conditions->len; i++)
    keep_picker_add (cells->picker, g_array_index (cells->conditions, KeepCondition, i).pointer,
                     g_array_index (cells->conditions, KeepCondition, i).pick);
  for (int axis = 0; axis < 2; axis++)
    if (!keep_json_get_int (keep_json_member (json, size_names[axis]), &cells->size[axis]))
      cells->size_pointers[axis] = dup_pointer (self, json, size_names[axis]);
    else if (cells->size[axis] < 1 || cells->size[axis] > KEEP_MAX_COORDINATE)
      reject (self, json, _ ("A width or height must lie between 1 and 2^30"));
  check_cells (self, json, cells);
  return cells;
}

static void
free_layer (gpointer data)
{
  g_free (((KeepLayerLayout *) data)->name);
  g_free (((KeepLayerLayout *) data)->tile);
  g_free (data);
}

const KeepLayerLayout *
keep_layout_find_layer (const KeepLayout *self, KeepLayer layer)
{
  for (guint i = 0; i < self->layers->len; i++)
    if (((KeepLayerLayout *) self->layers->pdata[i])->layer == layer)
      return self->layers->pdata[i];
  return NULL;
}

static void
read_layer (Compiler *self, KeepJson json, gboolean is_main)
{
  KeepCellLayout *cells = read_cells (self, json);
  g_autofree char *id = keep_json_dup_string (keep_json_member (json, "id"));
  char *name = keep_json_dup_string (keep_json_member (json, "name"));
  KeepLayerLayout *layer = g_new (KeepLayerLayout, 1);

  *layer = (KeepLayerLayout){
    .layer = is_main || id == NULL ? KEEP_MAIN_LAYER : keep_layer_from_id (id),
    .name = name != NULL ? name : g_strdup (g_strcmp0 (id, KEEP_MAIN_LAYER_ID) != 0 ? id : NULL),
    .tile = dup_pointer (self, json, "tile"),
    .stack = -1,
    .empty = keep_tile_from_json (keep_json_member (json, "empty")),
    .is_hidden = keep_json_is_true (keep_json_member (json, "hidden")),
    .number = self->layout->layers->len,
    .cells = cells,
  };
  if (keep_layout_find_layer (self->layout, layer->layer) != NULL || g_strcmp0 (id, "") == 0)
    reject (self, json, _ ("Each layer needs an id of its own"));
  g_ptr_array_add (self->layout->layers, layer);
  if (cells == NULL)
    return;
  if (KEEP_N_PLACE_PICKS + cells->layers->len + cells->conditions->len == KEEP_MAX_PICKS)
    {
      reject (self, json, _ ("Too many layers share these cells"));
      return;
    }
  keep_json_get_int (keep_json_member (json, "stack"), &layer->stack);
  layer->is_mark = layer->tile == NULL && layer->stack < 0 && cells->pointers[KEEP_PICK_X] != NULL;
  layer->pick = KEEP_N_PLACE_PICKS + cells->layers->len;
  keep_picker_add (cells->picker, layer->tile != NULL ? layer->tile : "", layer->pick);
  g_ptr_array_add (cells->layers, layer);
}

/* Where no layer is called the main one, the first is. */
static void
read_layers (Compiler *self, KeepJson list)
{
  gboolean has_main = FALSE;

  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    has_main |= keep_json_member (iter.value, "id").text == NULL ||
                keep_json_is_string (keep_json_member (iter.value, "id"), KEEP_MAIN_LAYER_ID);
  for (KeepJsonIter iter = keep_json_iter (list);
       self->error == NULL && keep_json_iter_next (&iter);)
    read_layer (self, iter.value, !has_main && iter.index == 0);
}

static void
clear_inventory (gpointer data)
{
  g_free (((KeepInventory *) data)->at);
  g_free (((KeepInventory *) data)->item);
  g_free (((KeepInventory *) data)->count);
}

static void
free_kind (gpointer data)
{
  KeepKindLayout *self = data;

  for (KeepRole role = 0; role < KEEP_N_ROLES; role++)
    g_free (self->pointers[role]);
  g_array_unref (self->inventories);
  g_clear_pointer (&self->conditions, g_array_unref);
  g_free (self->name);
  g_free (self->title);
  g_free (self->list);
  g_free (self);
}

static KeepKindLayout *
add_kind (KeepLayout *layout)
{
  KeepKindLayout *kind = g_new0 (KeepKindLayout, 1);

  kind->kind = layout->kinds->len;
  kind->inventories = g_array_new (FALSE, FALSE, sizeof (KeepInventory));
  g_array_set_clear_func (kind->inventories, clear_inventory);
  g_ptr_array_add (layout->kinds, kind);
  return kind;
}

static void
set_pointer (KeepKindLayout *kind, KeepRole role, char *taken)
{
  g_free (kind->pointers[role]);
  kind->pointers[role] = taken;
}

/* A list in our own format, whose records have their x and y in the object at @position. */
static void
make_own_kind (KeepLayout *layout, KeepKindLayout *kind, const char *position)
{
  KeepInventory inventory = { g_strdup ("/inventory"), g_strdup ("/item"), g_strdup ("/count") };
  KeepStep *step;

  kind->list = keep_json_pointer_append ("", kind->name);
  kind->step = step = keep_step_follow_names (layout->root, kind->list);
  step->own = KEEP_OWN_RECORDS;
  step->own_kind = kind->kind;
  for (KeepRole role = KEEP_ROLE_ID; role <= KEEP_ROLE_Y; role++)
    set_pointer (kind, role,
                 keep_json_pointer_append (role >= KEEP_ROLE_X ? position : "", role_names[role]));
  set_pointer (kind, KEEP_ROLE_STATS, g_strdup ("/survival"));
  g_array_append_val (kind->inventories, inventory);
}

static void
read_inventory (Compiler *self, KeepKindLayout *kind, KeepJson json)
{
  KeepInventory inventory = { dup_pointer (self, json, "at"), dup_pointer (self, json, "item"),
                              dup_pointer (self, json, "count") };

  g_array_append_val (kind->inventories, inventory);
  if (inventory.at == NULL)
    reject (self, json, _ ("This needs a path in “at”"));
}

static void
read_fields (Compiler *self, KeepKindLayout *kind, KeepJson json)
{
  KeepJson inventory = keep_json_member (json, "inventory");

  for (KeepRole role = 0; role < KEEP_N_ROLES; role++)
    if (keep_json_member (json, role_names[role]).text != NULL)
      set_pointer (kind, role, dup_pointer (self, json, role_names[role]));
  kind->units_per_tile = get_units (json, 0);
  if (inventory.text != NULL)
    g_array_set_size (kind->inventories, 0);
  if (keep_json_get_kind (inventory) == KEEP_JSON_OBJECT)
    read_inventory (self, kind, inventory);
  else
    for (KeepJsonIter iter = keep_json_iter (inventory); keep_json_iter_next (&iter);)
      read_inventory (self, kind, iter.value);
}

static void
place_games_kind (Compiler *self, KeepKindLayout *kind, KeepJson json)
{
  g_autofree char *path = keep_json_dup_string (keep_json_member (json, "at"));
  KeepStep *step = follow_path (self, NULL, json, FALSE);

  kind->conditions = read_conditions (self, json);
  if (step == NULL ||
      (step->parent == NULL && !reject (self, json, _ ("The whole file cannot be one record"))))
    return;
  kind->step = step;
  g_ptr_array_add (step->kinds, kind);
  kind->list = !step->parent->is_in_bulk ? keep_step_dup_pointer (step->parent) : NULL;
  if (g_str_has_suffix (path, "/{id}"))
    set_pointer (kind, KEEP_ROLE_ID, g_strdup ("/" KEEP_KEY_MEMBER));
}

static gboolean
is_name_free (const KeepLayout *layout, const char *name)
{
  for (guint i = 0; i < layout->kinds->len; i++)
    if (g_strcmp0 (((KeepKindLayout *) layout->kinds->pdata[i])->name, name) == 0)
      return FALSE;
  return layout->origin != KEEP_LAYOUT_BUILT_IN ||
         !(g_str_equal (name, "terrain") || g_str_equal (name, "layers"));
}

static void
read_kind (Compiler *self, KeepJson json)
{
  KeepLayout *layout = self->layout;
  g_autofree char *name = keep_json_dup_string (keep_json_member (json, "kind"));
  g_autofree char *initial = NULL;
  KeepKindLayout *kind;

  if (name == NULL || *name == '\0' || !is_name_free (layout, name))
    reject (self, json, _ ("Each kind of record needs a name of its own, in “kind”"));
  if (layout->kinds->len == KEEP_MAX_KINDS)
    reject (self, json, _ ("There are more kinds of record than the limit of 249"));
  if (name == NULL || self->error != NULL)
    return;

  kind =
      g_str_equal (name, "players") ? layout->kinds->pdata[KEEP_KIND_PLAYERS] : add_kind (layout);
  initial = g_utf8_strup (name, g_utf8_next_char (name) - name);
  kind->title = g_strdelimit (g_strconcat (initial, g_utf8_next_char (name), NULL), "_", ' ');
  kind->name = g_steal_pointer (&name);
  if (layout->origin == KEEP_LAYOUT_BUILT_IN)
    make_own_kind (layout, kind, "/pos");
  else
    place_games_kind (self, kind, json);
  read_fields (self, kind, json);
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
  self->layers = g_ptr_array_new_with_free_func (free_layer);
  self->cells = g_ptr_array_new_with_free_func (free_cells);
  self->kinds = g_ptr_array_new_with_free_func (free_kind);
  while (self->kinds->len < KEEP_N_OWN_KINDS)
    add_kind (self);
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
        make_own_kind (self, kind, own == KEEP_KIND_AREAS ? "/origin" : "");
      else
        make_own_kind (self, kind,
                       position != NULL && keep_json_pointer_check (position, NULL) ? position
                                                                                    : "/pos");
    }
  return self;
}

static void
read_games_layout (Compiler *self, KeepJson json)
{
  KeepLayout *layout = self->layout;
  KeepJson rooms = keep_json_member (json, "rooms");

  layout->seed = dup_pointer (self, json, "seed");
  layout->version = dup_pointer (self, json, "version");
  layout->name = dup_pointer (self, json, "name");
  layout->is_y_up = keep_json_is_true (keep_json_member (json, "yUp"));
  layout->rooms_at = dup_pointer (self, rooms, "at");
  layout->rooms_id = dup_pointer (self, rooms, "id");
  if (rooms.text != NULL && layout->rooms_at == NULL)
    reject (self, rooms, _ ("This needs a path in “at”"));
  read_layers (self, keep_json_member (json, "layers"));
}

/* After a failure, @fault is its place in @json. */
KeepLayout *
keep_layout_new (KeepJson json, const KeepLayoutContext *context, KeepJson *fault, GError **error)
{
  gboolean is_own = keep_json_member (json, "extends").text != NULL;
  g_autoptr (KeepLayout) layout =
      is_own ? keep_layout_new_built_in (context->positions) : allocate_layout (context->origin);
  Compiler self = { layout };

  g_free (layout->text);
  layout->text = keep_json_dup_strict (json);
  layout->room_pointer = g_strdup (context->room_pointer);
  layout->room = g_strdup (context->room);
  if (keep_json_get_kind (json) != KEEP_JSON_OBJECT)
    reject (&self, json, _ ("This must be an object, in braces"));
  else if (!is_own)
    read_games_layout (&self, json);
  else if (keep_json_member (json, "layers").text != NULL)
    reject (&self, json, _ ("A layout that extends ours has only “records”"));
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (json, "records"));
       self.error == NULL && keep_json_iter_next (&iter);)
    read_kind (&self, iter.value);

  if (self.error == NULL)
    return g_steal_pointer (&layout);
  if (fault != NULL)
    *fault = self.fault;
  g_propagate_error (error, self.error);
  return NULL;
}
