#include "config.h"

#include "cli-output.h"
#include "cli-room.h"

static char *where;
static char *column;
static char *column_list;
static gboolean descending;
static gboolean as_json;
static gboolean as_csv;

static const GOptionEntry options[] = {
  { "where", 0, 0, CLI_ARG_TEXT, &where,
    N_ ("Only records that match, such as “owner:p-ana item:wood>100”"), N_ ("EXPR") },
  { "sort", 0, 0, CLI_ARG_TEXT, &column,
    N_ ("Sort by title, x, y, or a field such as survival.health"), N_ ("COLUMN") },
  { "descending", 0, 0, G_OPTION_ARG_NONE, &descending, N_ ("Sort the greatest first"), NULL },
  { "columns", 0, 0, CLI_ARG_TEXT, &column_list,
    N_ ("Print only these, such as “id,survival.health,item:wood”"), N_ ("COLUMNS") },
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print a JSON array of the records"), NULL },
  { "csv", 0, 0, G_OPTION_ARG_NONE, &as_csv, N_ ("Print a table for a spreadsheet"), NULL },
  G_OPTION_ENTRY_NULL,
};

/* The record, or an object of its @columns. In a folder, a whole record comes with its place. */
static void
append_json (GString *out, const KeepFoundRecord *match, const char *const *columns)
{
  g_autofree char *record = columns == NULL ? keep_record_dup_text (match->record) : NULL;

  if (columns == NULL && match->room->name != NULL)
    {
      keep_json_append (out, "{\"room\":%s,\"pointer\":%s,\"record\":", match->room->name,
                        match->pointer);
      g_string_append_printf (out, "%s}", record);
    }
  else if (columns == NULL)
    g_string_append (out, record);
  for (gsize i = 0; columns != NULL && columns[i] != NULL; i++)
    {
      g_autofree char *name = keep_json_quote (columns[i]);
      g_autofree char *json = keep_found_record_dup_value (match, columns[i]);
      g_autofree char *value =
          json != NULL ? keep_json_dup_strict ((KeepJson){ json, strlen (json) }) : NULL;

      g_string_append_printf (out, "%s%s:%s%s", i == 0 ? "{" : ",", name,
                              value != NULL ? value : "null", columns[i + 1] == NULL ? "}" : "");
    }
}

static void
print_json (KeepMatches *matches, const char *const *columns)
{
  g_autoptr (GString) out = g_string_new ("[");

  for (guint i = 0; i < keep_matches_count (matches); i++)
    append_json (g_string_append (out, i > 0 ? ",\n  " : "\n  "), keep_matches_get (matches, i),
                 columns);
  cli_print_data (g_string_append (out, keep_matches_count (matches) > 0 ? "\n]\n" : "]\n")->str);
}

static void
append_summary (GString *line, const KeepRecord *record, KeepProfile *profile)
{
  KeepKind kind = keep_record_get_kind (record);
  KeepJson json = keep_record_get_json (record);
  g_autofree char *id =
      keep_json_dup_text (keep_profile_find_field (profile, kind, json, KEEP_ROLE_ID));
  g_autofree char *owner =
      keep_json_dup_text (keep_profile_find_field (profile, kind, json, KEEP_ROLE_OWNER));
  g_autofree char *title = NULL;
  KeepPart part;

  keep_record_find_part (record, profile, "", &part);
  title = keep_part_dup_title (&part);
  g_string_append_printf (line, "  %s", title);
  if (id != NULL)
    g_string_append_printf (line, _ ("  id %s"), id);
  if (part.is_placed)
    g_string_append_printf (line, _ ("  at %d,%d"), (int) keep_part_get_cells (&part).x,
                            (int) keep_part_get_cells (&part).y);
  if (owner != NULL)
    g_string_append_printf (line, _ ("  owner %s"), owner);
}

/* A line starts with the record's pointer, ready for get, set and remove. In a folder, the room's
 * address comes before that. */
static void
print_line (const KeepFoundRecord *match, const char *const *columns)
{
  g_autoptr (GString) line = g_string_new (NULL);

  if (match->room->address != NULL)
    g_string_printf (line, "%s  ", match->room->address);
  g_string_append (line, match->pointer);
  if (columns == NULL)
    append_summary (line, match->record, match->room->profile);
  for (; columns != NULL && *columns != NULL; columns++)
    {
      gboolean is_said = match->room->address != NULL && g_str_equal (*columns, KEEP_COLUMN_ROOM);
      g_autofree char *json = is_said ? NULL : keep_found_record_dup_value (match, *columns);
      g_autofree char *text =
          json != NULL ? keep_field_dup_text ((KeepJson){ json, strlen (json) }) : NULL;

      if (text != NULL)
        g_string_append_printf (line, "  %s %s", *columns, text);
    }
  cli_print_line ("%s", line->str);
}

static gboolean
print_matches (KeepMatches *matches, const char *const *columns, GError **error)
{
  g_autofree char *csv = as_csv ? keep_matches_to_csv (matches, columns, error) : NULL;

  for (guint i = 0; !as_json && !as_csv && i < keep_matches_count (matches); i++)
    print_line (keep_matches_get (matches, i), columns);
  if (as_json)
    print_json (matches, columns);
  if (csv != NULL)
    cli_print_data (csv);
  return !as_csv || csv != NULL;
}

/* Each row of a folder names its room, whether or not that was asked for. */
static GStrv
parse_columns (gboolean is_folder, GError **error)
{
  g_autoptr (GStrvBuilder) columns = g_strv_builder_new ();
  g_auto (GStrv) names = g_strsplit (column_list, ",", -1);

  for (gsize i = 0; names[i] != NULL; i++)
    g_strstrip (names[i]);
  if (!g_utf8_validate (column_list, -1, NULL) || names[0] == NULL ||
      g_strv_contains ((const char *const *) names, ""))
    {
      cli_set_usage_error (error, _ ("Name each column, as in --columns id,owner"));
      return NULL;
    }
  if (is_folder && !g_strv_contains ((const char *const *) names, KEEP_COLUMN_ROOM))
    g_strv_builder_add (columns, KEEP_COLUMN_ROOM);
  g_strv_builder_addv (columns, (const char **) names);
  return g_strv_builder_end (columns);
}

/* The rooms that could not be searched are told after the matches, where they are seen. */
static void
report_failures (Cli *cli, KeepMatches *matches)
{
  GPtrArray *failures = keep_matches_get_failures (matches);

  for (guint i = 0; i < failures->len; i++)
    if (keep_judge_load (NULL, failures->pdata[i]) == KEEP_VERDICT_OTHER)
      cli_say ("%s", ((GError *) failures->pdata[i])->message);
    else
      cli_report_failure (cli, failures->pdata[i]);
  for (guint i = 0; i < keep_matches_count_rooms (matches); i++)
    {
      const KeepSearchedRoom *room = keep_matches_get_room (matches, i);

      if (keep_profile_get_layout_origin (room->profile) == KEEP_LAYOUT_GUESSED)
        cli_say (_ ("%s: Its layout is a guess; “tilekeep profile init” shows and saves it"),
                 room->address);
    }
  if (failures->len == 0 && keep_matches_count_rooms (matches) == 0)
    cli_say (_ ("%s: This folder holds no room files"), cli->arguments[0]);
}

static KeepMatches *
search_folder (Cli *cli, const KeepSearch *search, GError **error)
{
  g_autoptr (KeepProfile) profile = cli_load_profile (cli, cli->arguments[0], error);

  return profile != NULL
             ? keep_matches_new_for_folder (&(KeepSearchedFolder){ cli->arguments[0], profile },
                                            search, cli->progress, error)
             : NULL;
}

static KeepMatches *
search_room (Cli *cli, const KeepSearch *search, GError **error)
{
  KeepSnapshot *snapshot = cli_load (cli, error);

  return snapshot != NULL ? keep_matches_new (snapshot, search, NULL, error) : NULL;
}

static gboolean
run_list (Cli *cli, GError **error)
{
  g_autoptr (KeepCatalog) catalog = keep_catalog_new (cli->arguments[0]);
  gboolean is_folder = keep_catalog_exists (catalog);
  KeepSearch search = { cli->arguments[1], NULL, column, descending };
  g_autoptr (KeepFilter) filter = NULL;
  g_autoptr (KeepMatches) matches = NULL;
  g_auto (GStrv) columns = NULL;

  if (as_json && as_csv)
    return cli_fail_usage (error, _ ("Give either --json or --csv"));
  if (is_folder && cli->at != NULL)
    return cli_fail_usage (error, _ ("--at is for reading a room"));
  if (column_list != NULL && (columns = parse_columns (is_folder, error)) == NULL)
    return FALSE;
  search.filter = filter = cli_parse_filter (where, error);
  if (filter == NULL)
    return FALSE;
  if (search.kind == NULL || is_folder)
    search.flags |= KEEP_SEARCH_RANKED;
  if (!as_csv && (!as_json || is_folder))
    search.flags |= KEEP_SEARCH_POINTERS;

  matches = is_folder ? search_folder (cli, &search, error) : search_room (cli, &search, error);
  if (matches == NULL || !print_matches (matches, (const char *const *) columns, error))
    return FALSE;
  if (is_folder)
    report_failures (cli, matches);
  return TRUE;
}

const CliCommand cli_list = {
  .name = "list",
  .synopsis = N_ ("PATH [KIND]"),
  .summary = N_ ("List or search the records of a room, or of a folder of rooms"),
  .example = "tilekeep list rooms/river-farm.json players --where 'item:wood > 10' --csv",
  .least_arguments = 1,
  .most_arguments = 2,
  .traits = CLI_USES_PROFILE | CLI_READS_THE_PAST,
  .options = options,
  .run = run_list,
};
