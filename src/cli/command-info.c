#include "config.h"

#include "cli-output.h"
#include "cli-room.h"

static gboolean as_json;

static const GOptionEntry options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
  G_OPTION_ENTRY_NULL,
};

static const struct
{
  const char *name;
  const char *title;
} members[] = {
  { "id", N_ ("Id") },         { "name", N_ ("Name") },   { "seed", N_ ("Seed") },
  { "gen", N_ ("Generator") }, { "floor", N_ ("Floor") }, { "mode", N_ ("Mode") },
};

static const char *const origins[] = { [KEEP_LAYOUT_BUILT_IN] = "tilekeep",
                                       [KEEP_LAYOUT_SAVED] = "profile",
                                       [KEEP_LAYOUT_GUESSED] = "guessed",
                                       [KEEP_LAYOUT_NONE] = "none" };

/* As JSON; NULL if the room lacks it. In a game's own layout, only what that names is known. */
static char *
dup_member (KeepSnapshot *snapshot, const char *name)
{
  g_autofree char *title = NULL;

  if (g_str_equal (name, "seed"))
    return keep_json_dup_strict (keep_snapshot_get_seed (snapshot));
  if (!keep_profile_has_games_layout (keep_snapshot_get_profile (snapshot)))
    return keep_json_dup_strict (keep_json_member (keep_snapshot_get_header (snapshot), name));
  if (g_str_equal (name, "id"))
    title = g_strdup (keep_profile_get_room (keep_snapshot_get_profile (snapshot)));
  else if (g_str_equal (name, "name"))
    title = keep_snapshot_dup_title (snapshot);
  return title != NULL ? keep_json_quote (title) : NULL;
}

typedef struct
{
  const KeepLayerInfo *info;
  guint64 n_edits;
  KeepRect bounds;
} Layer;

/* Those that the room stores, the main one first. */
static GArray *
list_layers (KeepSnapshot *snapshot, GError **error)
{
  g_autoptr (GArray) stored = g_array_new (FALSE, FALSE, sizeof (Layer));
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (snapshot, &n_layers);

  for (guint i = 0; i < n_layers; i++)
    {
      Layer layer = { &layers[i] };

      if (!keep_snapshot_measure_layer (snapshot, layers[i].layer, &layer.n_edits, &layer.bounds,
                                        error))
        return NULL;
      if (layers[i].is_stored && layers[i].type == KEEP_LAYER_TILES)
        g_array_insert_val (stored, layers[i].layer == KEEP_MAIN_LAYER ? 0 : stored->len, layer);
    }
  return g_steal_pointer (&stored);
}

/* Each kind's count is also a member of its own, unless that name is taken. */
static void
append_counts (GString *out, KeepSnapshot *snapshot)
{
  KeepProfile *profile = keep_snapshot_get_profile (snapshot);
  g_autofree char *others = g_strconcat (out->str, ",\"records\":0,\"kinds\":0}", NULL);
  g_autoptr (GString) kinds = g_string_new ("{");
  gint64 total = 0;

  for (KeepKind kind = 0; kind < keep_profile_count_kinds (profile); kind++)
    if (keep_profile_has_kind (profile, kind))
      {
        const char *name = keep_profile_get_kind_name (profile, kind);
        gint64 count = (gint64) keep_snapshot_count_records (snapshot, kind);

        total += count;
        keep_json_append (kinds, "~%s:%l", name, count);
        if (keep_json_member ((KeepJson){ others, strlen (others) }, name).text == NULL)
          keep_json_append (out, ",%s:%l", name, count);
      }
  g_string_append_printf (out, ",\"records\":%" G_GINT64_FORMAT ",\"kinds\":%s}", total,
                          kinds->str);
}

/* Put together from the room's own text, since json-glib would round a 64-bit seed. */
static void
print_json (KeepSnapshot *snapshot, GArray *layers)
{
  KeepProfile *profile = keep_snapshot_get_profile (snapshot);
  const char *const *rooms = keep_profile_get_rooms (profile);
  KeepVersion version = keep_snapshot_get_version (snapshot);
  const KeepBase *base = keep_snapshot_get_base (snapshot);
  const KeepWorld *world = keep_base_get_world (base);
  g_autoptr (GString) out = g_string_new (NULL);

  keep_json_append (out, version.number >= 0 ? "{'v':%l" : "{'v':null", version.number);
  for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
    {
      g_autofree char *value = dup_member (snapshot, members[i].name);

      g_string_append_printf (out, ",\"%s\":%s", members[i].name, value != NULL ? value : "null");
    }
  if (world->width > 0)
    keep_json_append (out, ",'size':{'w':%d,'h':%d}", world->width, world->height);
  keep_json_append (out, ",'readOnly':%b,'base':%s,'layout':%s,'edits':%l,'layers':[",
                    version.state == KEEP_VERSION_UNSUPPORTED,
                    keep_base_status_get_name (keep_base_get_status (base)),
                    origins[keep_profile_get_layout_origin (profile)],
                    (gint64) keep_snapshot_count_edits (snapshot));
  for (guint i = 0; i < layers->len; i++)
    {
      const Layer *layer = &g_array_index (layers, Layer, i);

      keep_json_append (out, "~{'id':%s,'edits':%l,'bounds':[%l,%l,%l,%l]}",
                        keep_layer_get_id (layer->info->layer), (gint64) layer->n_edits,
                        layer->bounds.x, layer->bounds.y, layer->bounds.width,
                        layer->bounds.height);
    }
  g_string_append (out, rooms != NULL ? "],\"rooms\":[" : "");
  for (; rooms != NULL && *rooms != NULL; rooms++)
    keep_json_append (out, "~%s", *rooms);
  append_counts (g_string_append_c (out, ']'), snapshot);
  cli_print_data (g_string_append (out, "}\n")->str);
}

static void
print_row (const char *title, const char *value)
{
  if (value != NULL)
    cli_print_line ("%s%*s %s", title, (int) MAX (0, 11 - g_utf8_strlen (title, -1)), "", value);
}

static void
print_count (const char *title, guint64 count)
{
  g_autofree char *number = g_strdup_printf ("%" G_GUINT64_FORMAT, count);

  print_row (title, number);
}

static void
print_layers (KeepSnapshot *snapshot, GArray *layers)
{
  gboolean is_games = keep_profile_has_games_layout (keep_snapshot_get_profile (snapshot));

  if (layers->len == 0)
    print_row (_ ("Terrain"), _ ("None that Tilekeep understands"));
  else
    print_count (is_games ? _ ("Cells") : _ ("Edits"), keep_snapshot_count_edits (snapshot));
  for (guint i = 0; i < layers->len && (is_games || layers->len > 1); i++)
    {
      const Layer *layer = &g_array_index (layers, Layer, i);
      /* Translators: a layer's id, its number of cells, their width and height, and their corner.
       */
      g_autofree char *text = g_strdup_printf (
          _ ("%s: %lu, within %ld × %ld from %ld, %ld"), keep_layer_get_id (layer->info->layer),
          (gulong) layer->n_edits, (long) layer->bounds.width, (long) layer->bounds.height,
          (long) layer->bounds.x, (long) layer->bounds.y);

      print_row (_ ("Layer"), text);
    }
}

static void
print_text (KeepSnapshot *snapshot, GArray *layers)
{
  KeepProfile *profile = keep_snapshot_get_profile (snapshot);
  const char *const *rooms = keep_profile_get_rooms (profile);
  g_autofree char *all_rooms = rooms != NULL ? g_strjoinv (", ", (GStrv) rooms) : NULL;
  const KeepBase *base = keep_snapshot_get_base (snapshot);
  const KeepWorld *world = keep_base_get_world (base);
  g_autofree char *version =
      keep_profile_has_games_layout (profile) && keep_snapshot_get_version (snapshot).number == 0
          ? NULL
          : keep_version_describe (keep_snapshot_get_version (snapshot));
  g_autofree char *size =
      world->width > 0 ? g_strdup_printf ("%d × %d", world->width, world->height) : NULL;
  g_autofree char *status =
      g_strdup_printf ("%s. %s", keep_base_status_get_name (keep_base_get_status (base)),
                       keep_base_get_reason (base));

  for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
    {
      g_autofree char *json = dup_member (snapshot, members[i].name);
      g_autofree char *value =
          json != NULL ? keep_json_dup_text ((KeepJson){ json, strlen (json) }) : NULL;

      print_row (_ (members[i].title), value);
    }
  print_row (_ ("Size"), size);
  print_row (_ ("Version"), version);
  print_row (_ ("Base"), layers->len > 0 ? status : NULL);
  print_row (_ ("Rooms"), all_rooms);
  print_row (_ ("Profile"), keep_profile_get_path (profile));
  print_layers (snapshot, layers);
  for (KeepKind kind = 0; kind < keep_profile_count_kinds (profile); kind++)
    if (keep_snapshot_count_records (snapshot, kind) > 0)
      print_count (keep_profile_get_kind_title (profile, kind),
                   keep_snapshot_count_records (snapshot, kind));
}

static gboolean
run_info (Cli *cli, GError **error)
{
  KeepSnapshot *snapshot = cli_load (cli, error);
  g_autoptr (GArray) layers = snapshot != NULL ? list_layers (snapshot, error) : NULL;

  if (layers == NULL)
    return FALSE;
  keep_base_probe (keep_snapshot_get_base (snapshot));
  (as_json ? print_json : print_text) (snapshot, layers);
  return TRUE;
}

const CliCommand cli_info = {
  .name = "info",
  .synopsis = N_ ("FILE"),
  .summary = N_ ("Load a room and sum it up"),
  .example = "tilekeep info rooms/homestead.json --json",
  .least_arguments = 1,
  .most_arguments = 1,
  .traits = CLI_USES_PROFILE | CLI_READS_THE_PAST,
  .options = options,
  .run = run_info,
};
