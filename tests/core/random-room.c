/* Rooms and edits for the property tests. */

#include "config.h"

#include "support.h"

#define PICK(random, list) ((list)[g_rand_int_range (random, 0, G_N_ELEMENTS (list))])

static const char *const scalars[] = {
  "0",    "-0",    "1.0",  "36.6", "1e2",           "1E400",         "18446744073709551615",
  "true", "false", "null", "\"\"", "\"a\\u0000b\"", "\"é \\ud83d\"", "\"// /* \\\" ]}\"",
};
static const char *const names[] = { "a", "b", "a/b", "~", "modded.widget", "\\u0061" };
static const char *const gaps[] = {
  "", "", "", " ", "\n", "\r\n\t", " /* note */ ", " // note, [\n"
};

static void
append_gap (GString *out, GRand *random, gboolean is_untidy)
{
  g_string_append (out, is_untidy ? PICK (random, gaps) : "");
}

static void
append_value (GString *out, GRand *random, int depth, gboolean is_untidy)
{
  gboolean is_object = g_rand_boolean (random);
  int count = g_rand_int_range (random, 0, 4);

  append_gap (out, random, is_untidy);
  if (depth == 0 || g_rand_boolean (random))
    {
      g_string_append (out, PICK (random, scalars));
      return;
    }
  g_string_append_c (out, is_object ? '{' : '[');
  for (int i = 0; i < count; i++)
    {
      if (is_object)
        g_string_append_printf (out, "\"%s\":", PICK (random, names));
      append_value (out, random, depth - 1, is_untidy);
      append_gap (out, random, is_untidy);
      g_string_append (out, i + 1 < count || (is_untidy && g_rand_boolean (random)) ? "," : "");
    }
  g_string_append_c (out, is_object ? '}' : ']');
}

char *
make_random_value (GRand *random, int depth)
{
  GString *out = g_string_new (NULL);

  append_value (out, random, depth, FALSE);
  return g_string_free (out, FALSE);
}

static void
append_records (GString *out, GRand *random, KeepKind kind, gboolean is_untidy)
{
  g_string_append_printf (out, ",\"%s\":[", keep_profile_get_kind_name (builtin_profile (), kind));
  for (int left = g_rand_int_range (random, 0, 5); left > 0; left--)
    {
      append_gap (out, random, is_untidy);
      g_string_append_printf (
          out, "{\"id\":\"r%u\",\"pos\":{\"x\":%d.5,\"y\":%d},\"extra\":", g_rand_int (random),
          g_rand_int_range (random, -3000, 3000), g_rand_int_range (random, -3000, 3000));
      append_value (out, random, 3, is_untidy);
      g_string_append_c (out, '}');
      append_gap (out, random, is_untidy);
      g_string_append (out, left > 1 ? "," : "");
    }
  g_string_append_c (out, ']');
}

/* An untidy room has space, comments and trailing commas. The overlay is sorted and comes last. */
char *
make_random_room (GRand *random, gboolean is_untidy)
{
  GString *out = g_string_new (NULL);
  int y = -100;

  append_gap (out, random, is_untidy);
  g_string_append (out, "{\"v\":1,\"seed\":7,\"gen\":\"flat\",\"unknown\":");
  append_value (out, random, 3, is_untidy);
  for (KeepKind kind = 0; kind < KEEP_N_OWN_KINDS; kind++)
    {
      append_gap (out, random, is_untidy);
      if (g_rand_boolean (random))
        append_records (out, random, kind, is_untidy);
    }
  g_string_append (out, ",\"terrain\":[");
  for (int left = g_rand_int_range (random, 0, 60); left > 0; left--)
    {
      y += g_rand_int_range (random, 1, 6);
      g_string_append_printf (out, "[%d,%d,%d]%s", g_rand_int_range (random, -100, 100), y,
                              (gint32) g_rand_int (random) >> g_rand_int_range (random, 0, 32),
                              left > 1 ? "," : "");
    }
  g_string_append (out, "]}");
  append_gap (out, random, is_untidy);
  return g_string_free (out, FALSE);
}

void
make_random_edit (GRand *random, KeepRoom *room, KeepTransaction *transaction)
{
  static const KeepTile tiles[] = { KEEP_TILE_NONE, 0, 3, -1, G_MAXUINT32 };
  KeepKind kind = g_rand_int_range (random, 0, KEEP_N_OWN_KINDS);
  gint32 count = (gint32) keep_snapshot_count_records (keep_room_get_snapshot (room), kind);
  KeepHandle handle = count > 0 ? get_handle (room, kind, g_rand_int_range (random, 0, count)) : 0;
  KeepRect cells = { g_rand_int_range (random, -100, 100), g_rand_int_range (random, -100, 100),
                     g_rand_int_range (random, 1, 20), g_rand_int_range (random, 1, 20) };
  g_autofree char *value = make_random_value (random, 2);
  int choice = g_rand_int_range (random, 0, 4);

  if (choice == 0)
    assert_ok (keep_transaction_paint (transaction, cells, PICK (random, tiles), &error));
  else if (choice == 1)
    assert_ok (keep_transaction_place (transaction, kind, NULL, (double) cells.x, (double) cells.y,
                                       &error));
  else if (choice == 2 && handle != 0)
    assert_ok (keep_transaction_set_field (transaction, handle, "", NULL, &error));
  else
    assert_ok (keep_transaction_set_field (transaction, handle, "/extra", value, &error));
}
