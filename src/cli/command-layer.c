/* layer list, add, remove, rename, move and set. */

#include "config.h"

#include "cli-output.h"
#include "cli-room.h"

static char *name_option;
static char *opacity_option;
static char *type_option;
static char *group_option;
static char *repeat_option;
static gboolean hide;
static gboolean show;
static gboolean lock;
static gboolean unlock;

enum
{
  OFFSET,
  PARALLAX,
  TINT,
  BLEND,
  IMAGE,
  DRAW_ORDER,
};

/* Each of these options sets the member of that name, and removes it if its text is empty. */
static struct
{
  const char *name;
  gboolean is_pair;
  char *text;
} members[] = {
  [OFFSET] = { "offset", TRUE }, [PARALLAX] = { "parallax", TRUE },
  [TINT] = { "tint" },           [BLEND] = { "blend" },
  [IMAGE] = { "image" },         [DRAW_ORDER] = { "drawOrder" },
};

static const GOptionEntry add_options[] = {
  { "name", 0, 0, CLI_ARG_TEXT, &name_option, N_ ("What people call the layer"), N_ ("TEXT") },
  { "type", 0, 0, CLI_ARG_TEXT, &type_option, N_ ("What it holds; tiles if absent"),
    "tiles|group|image|objects" },
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry set_options[] = {
  { "name", 0, 0, CLI_ARG_TEXT, &name_option, N_ ("What people call the layer"), N_ ("TEXT") },
  { "opacity", 0, 0, CLI_ARG_TEXT, &opacity_option, N_ ("From 0 to 1"), "N" },
  { "hide", 0, 0, G_OPTION_ARG_NONE, &hide, N_ ("Do not draw it"), NULL },
  { "show", 0, 0, G_OPTION_ARG_NONE, &show, N_ ("Draw it"), NULL },
  { "lock", 0, 0, G_OPTION_ARG_NONE, &lock, N_ ("Keep it from tools, selections and builds"),
    NULL },
  { "unlock", 0, 0, G_OPTION_ARG_NONE, &unlock, N_ ("Let them have it again"), NULL },
  { "group", 0, 0, CLI_ARG_TEXT, &group_option,
    N_ ("Move it into this group; an empty text for none"), N_ ("ID") },
  { "offset", 0, 0, CLI_ARG_TEXT, &members[OFFSET].text, N_ ("Move what it draws, in pixels"),
    "X,Y" },
  { "parallax", 0, 0, CLI_ARG_TEXT, &members[PARALLAX].text,
    N_ ("How fast it moves as the view pans"), "X,Y" },
  { "tint", 0, 0, CLI_ARG_TEXT, &members[TINT].text, N_ ("Multiply its pictures by a colour"),
    "#RRGGBB" },
  { "blend", 0, 0, CLI_ARG_TEXT, &members[BLEND].text, N_ ("How it mixes with what is behind it"),
    N_ ("NAME") },
  { "image", 0, 0, CLI_ARG_TEXT, &members[IMAGE].text,
    N_ ("Which of the profile’s images it shows"), N_ ("NAME") },
  { "draw-order", 0, 0, CLI_ARG_TEXT, &members[DRAW_ORDER].text, N_ ("The order of its records"),
    "index|topdown" },
  { "repeat", 0, 0, CLI_ARG_TEXT, &repeat_option, N_ ("Which ways its image is repeated"),
    "x|y|xy" },
  G_OPTION_ENTRY_NULL,
};

static void
describe_members (GString *notes, const KeepLayerInfo *info)
{
  if (info->group != KEEP_MAIN_LAYER)
    g_string_append_printf (g_string_append (notes, ", "), _ ("in %s"),
                            keep_layer_get_id (info->group));
  for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
    {
      KeepJson value = keep_json_member (info->json, members[i].name);
      g_autofree char *text = value.text != NULL ? keep_json_dup_strict (value) : NULL;

      if (text != NULL)
        g_string_append_printf (notes, ", %s %s", members[i].name, text);
    }
}

static gboolean
run_list (Cli *cli, GError **error)
{
  KeepSnapshot *snapshot = cli_load (cli, error);
  guint n_layers = 0;
  const KeepLayerInfo *layers =
      snapshot != NULL ? keep_snapshot_get_layers (snapshot, &n_layers) : NULL;

  for (guint i = 0; i < n_layers; i++)
    {
      const KeepLayerLook *look = &layers[i].look;
      g_autoptr (GString) notes = g_string_new (NULL);
      guint64 n_edits;
      KeepRect bounds;

      if (!keep_snapshot_measure_layer (snapshot, layers[i].layer, &n_edits, &bounds, error))
        return FALSE;
      if (layers[i].type != KEEP_LAYER_TILES)
        g_string_append (notes, keep_layer_type_names[layers[i].type]);
      else
        g_string_append_printf (notes, ngettext ("%lu edit", "%lu edits", n_edits),
                                (gulong) n_edits);
      if (!layers[i].is_stored)
        g_string_append_printf (notes, ", %s", _ ("from the generator"));
      if (!look->is_visible)
        g_string_append_printf (notes, ", %s", _ ("hidden"));
      if (look->is_locked)
        g_string_append_printf (notes, ", %s", _ ("locked"));
      if (look->opacity < 1)
        g_string_append_printf (notes, ", %.0f%%", look->opacity * 100);
      describe_members (notes, &layers[i]);
      cli_print_line ("%u  %s  “%s”  %s", i, keep_layer_get_id (layers[i].layer), layers[i].name,
                      notes->str);
    }
  return snapshot != NULL;
}

static gboolean
run_add (Cli *cli, GError **error)
{
  g_autoptr (KeepTransaction) transaction = NULL;
  KeepLayerType type = KEEP_LAYER_TILES;

  while (type_option != NULL && !g_str_equal (type_option, keep_layer_type_names[type]))
    if (++type == KEEP_N_LAYER_TYPES)
      return cli_fail_usage (error, _ ("A layer’s type is tiles, group, image or objects"));
  transaction = cli_begin (cli, error);
  return transaction != NULL &&
         keep_transaction_add_typed_layer (transaction, type, cli->arguments[1], name_option,
                                           error) &&
         cli_commit (cli, transaction, error);
}

typedef gboolean (*ChangeFunc) (Cli *cli,
                                KeepTransaction *transaction,
                                KeepLayer layer,
                                GError **error);

static gboolean
change_layer (Cli *cli, ChangeFunc func, GError **error)
{
  g_autoptr (KeepTransaction) transaction = cli_begin (cli, error);
  KeepLayer layer;

  return transaction != NULL &&
         keep_snapshot_find_layer (keep_transaction_get_snapshot (transaction), cli->arguments[1],
                                   &layer, error) &&
         func (cli, transaction, layer, error) && cli_commit (cli, transaction, error);
}

static gboolean
remove_layer (Cli *cli, KeepTransaction *transaction, KeepLayer layer, GError **error)
{
  return keep_transaction_remove_layer (transaction, layer, error);
}

static gboolean
rename_layer (Cli *cli, KeepTransaction *transaction, KeepLayer layer, GError **error)
{
  return keep_transaction_set_layer_id (transaction, layer, cli->arguments[2], error);
}

static gboolean
move_layer (Cli *cli, KeepTransaction *transaction, KeepLayer layer, GError **error)
{
  const char *where = cli->arguments[2];
  guint64 position = g_str_equal (where, "front") ? G_MAXUINT : 0;

  if (position == 0 && !g_str_equal (where, "back") &&
      !g_ascii_string_to_unsigned (where, 10, 0, G_MAXUINT, &position, NULL))
    return cli_fail_usage (error,
                           _ ("A layer’s place is “front”, “back”, or its number from the back"));
  return keep_transaction_move_layer (transaction, layer, position, error);
}

/* A text that is not two numbers stays a text, which the layer then refuses with its own words. */
static char *
dup_pair (const char *text)
{
  g_auto (GStrv) numbers = g_strsplit (text, ",", 2);
  g_autofree char *json =
      g_strdup_printf ("{\"x\":%s,\"y\":%s}", numbers[0], numbers[1] != NULL ? numbers[1] : "");
  KeepJson pair;

  return keep_json_parse (json, -1, &pair, NULL) && keep_json_count (pair) == 2
             ? keep_json_dup_strict (pair)
             : keep_json_quote (text);
}

static gboolean
set_members (KeepTransaction *transaction, KeepLayer layer, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
    {
      const char *text = members[i].text;
      g_autofree char *json = NULL;

      if (text != NULL && *text != '\0')
        json = members[i].is_pair ? dup_pair (text) : keep_json_quote (text);
      if (text != NULL &&
          !keep_transaction_set_layer_member (transaction, layer, members[i].name, json, error))
        return FALSE;
    }
  if (repeat_option == NULL)
    return TRUE;
  if (repeat_option[strspn (repeat_option, "xy")] != '\0')
    return cli_fail_usage (error, _ ("--repeat takes x, y, xy, or an empty text"));
  return keep_transaction_set_layer_member (transaction, layer, "repeatX",
                                            strchr (repeat_option, 'x') != NULL ? "true" : NULL,
                                            error) &&
         keep_transaction_set_layer_member (transaction, layer, "repeatY",
                                            strchr (repeat_option, 'y') != NULL ? "true" : NULL,
                                            error);
}

static gboolean
set_group (KeepTransaction *transaction, KeepLayer layer, GError **error)
{
  KeepLayer group = KEEP_MAIN_LAYER;

  if (*group_option != '\0' &&
      !keep_snapshot_find_layer (keep_transaction_get_snapshot (transaction), group_option, &group,
                                 error))
    return FALSE;
  if (*group_option != '\0' && group == KEEP_MAIN_LAYER)
    return cli_fail_usage (error, _ ("“%s” is not a group"), group_option);
  return keep_transaction_set_layer_group (transaction, layer, group, error);
}

static gboolean
set_layer (Cli *cli, KeepTransaction *transaction, KeepLayer layer, GError **error)
{
  KeepLayerLook look =
      keep_snapshot_get_layer (keep_transaction_get_snapshot (transaction), layer)->look;
  KeepJson opacity;

  if ((hide && show) || (lock && unlock))
    return cli_fail_usage (error,
                           _ ("Give only one of --hide and --show, and of --lock and --unlock"));
  if (opacity_option != NULL && !(keep_json_parse (opacity_option, -1, &opacity, NULL) &&
                                  keep_json_get_double (opacity, &look.opacity)))
    return cli_fail_usage (error, _ ("An opacity lies between 0 and 1"));
  look.is_visible = (look.is_visible || show) && !hide;
  look.is_locked = (look.is_locked || lock) && !unlock;
  return keep_transaction_set_layer_look (transaction, layer, &look, error) &&
         set_members (transaction, layer, error) &&
         (group_option == NULL || set_group (transaction, layer, error)) &&
         (name_option == NULL ||
          keep_transaction_set_layer_name (transaction, layer, name_option, error));
}

static gboolean
run_remove (Cli *cli, GError **error)
{
  return change_layer (cli, remove_layer, error);
}

static gboolean
run_rename (Cli *cli, GError **error)
{
  return change_layer (cli, rename_layer, error);
}

static gboolean
run_move (Cli *cli, GError **error)
{
  return change_layer (cli, move_layer, error);
}

static gboolean
run_set (Cli *cli, GError **error)
{
  return change_layer (cli, set_layer, error);
}

const CliCommand cli_layer_list = {
  .name = "layer list",
  .synopsis = N_ ("FILE"),
  .summary = N_ ("List a room’s layers, back to front"),
  .example = "tilekeep layer list rooms/homestead.json",
  .least_arguments = 1,
  .most_arguments = 1,
  .traits = CLI_USES_PROFILE,
  .run = run_list,
};

const CliCommand cli_layer_add = {
  .name = "layer add",
  .synopsis = N_ ("FILE ID"),
  .summary = N_ ("Add an empty layer in front"),
  .example = "tilekeep layer add rooms/homestead.json decor --name Decoration",
  .least_arguments = 2,
  .most_arguments = 2,
  .traits = CLI_USES_PROFILE | CLI_CHANGES_ROOMS,
  .options = add_options,
  .run = run_add,
};

const CliCommand cli_layer_remove = {
  .name = "layer remove",
  .synopsis = N_ ("FILE ID"),
  .summary = N_ ("Remove a layer, with its edits"),
  .example = "tilekeep layer remove rooms/homestead.json decor",
  .least_arguments = 2,
  .most_arguments = 2,
  .traits = CLI_USES_PROFILE | CLI_CHANGES_ROOMS,
  .run = run_remove,
};

const CliCommand cli_layer_rename = {
  .name = "layer rename",
  .synopsis = N_ ("FILE ID NEW-ID"),
  .summary = N_ ("Give a layer another id"),
  .example = "tilekeep layer rename rooms/homestead.json decor plants",
  .least_arguments = 3,
  .most_arguments = 3,
  .traits = CLI_USES_PROFILE | CLI_CHANGES_ROOMS,
  .run = run_rename,
};

const CliCommand cli_layer_move = {
  .name = "layer move",
  .synopsis = N_ ("FILE ID (front | back | NUMBER)"),
  .summary = N_ ("Change a layer’s place in the order"),
  .example = "tilekeep layer move rooms/homestead.json walls back",
  .least_arguments = 3,
  .most_arguments = 3,
  .traits = CLI_USES_PROFILE | CLI_CHANGES_ROOMS,
  .run = run_move,
};

const CliCommand cli_layer_set = {
  .name = "layer set",
  .synopsis = N_ ("FILE ID"),
  .summary = N_ ("Name, hide or lock a layer, or change how it is drawn"),
  .example = "tilekeep layer set rooms/homestead.json decor --opacity 0.8 --lock",
  .least_arguments = 2,
  .most_arguments = 2,
  .traits = CLI_USES_PROFILE | CLI_CHANGES_ROOMS,
  .options = set_options,
  .run = run_set,
};
