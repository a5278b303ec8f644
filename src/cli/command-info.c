#include "config.h"

#include "cli.h"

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

/* Put together from the room's own text, since json-glib would round a 64-bit seed. */
static void
print_json (KeepSnapshot *snapshot)
{
  KeepJson header = keep_snapshot_get_header (snapshot);
  KeepVersion version = keep_snapshot_get_version (snapshot);
  const KeepBase *base = keep_snapshot_get_base (snapshot);
  const KeepWorld *world = keep_base_get_world (base);
  g_autoptr (GString) out = g_string_new ("{\"v\":");

  if (version.number >= 0)
    g_string_append_printf (out, "%" G_GINT64_FORMAT, version.number);
  else
    g_string_append (out, "null");
  for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
    {
      g_autofree char *value = keep_json_dup_strict (keep_json_member (header, members[i].name));

      g_string_append_printf (out, ",\"%s\":%s", members[i].name, value != NULL ? value : "null");
    }
  if (world->width > 0)
    g_string_append_printf (out, ",\"size\":{\"w\":%d,\"h\":%d}", world->width, world->height);
  g_string_append_printf (out, ",\"readOnly\":%s,\"base\":\"%s\",\"edits\":%" G_GUINT64_FORMAT,
                          version.state == KEEP_VERSION_UNSUPPORTED ? "true" : "false",
                          keep_base_status_get_name (keep_base_get_status (base)),
                          keep_snapshot_count_edits (snapshot));
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    g_string_append_printf (out, ",\"%s\":%" G_GUINT64_FORMAT, keep_kind_get_name (kind),
                            keep_snapshot_count_records (snapshot, kind));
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
print_text (KeepSnapshot *snapshot)
{
  const KeepBase *base = keep_snapshot_get_base (snapshot);
  const KeepWorld *world = keep_base_get_world (base);
  g_autofree char *version = keep_version_describe (keep_snapshot_get_version (snapshot));
  g_autofree char *size =
      world->width > 0 ? g_strdup_printf ("%d × %d", world->width, world->height) : NULL;
  g_autofree char *status =
      g_strdup_printf ("%s. %s", keep_base_status_get_name (keep_base_get_status (base)),
                       keep_base_get_reason (base));

  for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
    {
      g_autofree char *value = keep_json_dup_text (
          keep_json_member (keep_snapshot_get_header (snapshot), members[i].name));

      print_row (_ (members[i].title), value);
    }
  print_row (_ ("Size"), size);
  print_row (_ ("Version"), version);
  print_row (_ ("Base"), status);
  print_row (_ ("Profile"), keep_profile_get_path (keep_snapshot_get_profile (snapshot)));
  print_count (_ ("Edits"), keep_snapshot_count_edits (snapshot));
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    if (keep_snapshot_count_records (snapshot, kind) > 0)
      print_count (keep_kind_get_title (kind), keep_snapshot_count_records (snapshot, kind));
}

static gboolean
run (Cli *cli, GError **error)
{
  KeepSnapshot *snapshot = cli_load (cli, error);

  if (snapshot == NULL)
    return FALSE;
  keep_base_probe (keep_snapshot_get_base (snapshot));
  (as_json ? print_json : print_text) (snapshot);
  return TRUE;
}

const CliCommand cli_info = {
  .name = "info",
  .synopsis = N_ ("FILE"),
  .summary = N_ ("Load a room and sum it up"),
  .example = "tilekeep info rooms/homestead.json --json",
  .least_arguments = 1,
  .most_arguments = 1,
  .traits = CLI_USES_PROFILE,
  .options = options,
  .run = run,
};
