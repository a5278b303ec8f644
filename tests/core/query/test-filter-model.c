/* Random filters over random records, against a model that never reads JSON or a filter's text. */

#include "config.h"

#include "support.h"

#define N_RECORDS 24
#define N_FIELDS 3

typedef enum
{
  NUMBER,
  TIME,
  WORD,
} Sense;

/* Of two with one sense, the greater has the greater rank. */
typedef struct
{
  const char *text;
  Sense sense;
  int rank;
} Value;

static const Value values[] = {
  { "-3", NUMBER, 0 },
  { "7", NUMBER, 1 },
  { "7.0", NUMBER, 1 },
  { "7.5", NUMBER, 2 },
  { "70", NUMBER, 3 },
  { "7e1", NUMBER, 3 },
  { "2026", NUMBER, 4 },
  { "76561198000000000", NUMBER, 5 },
  { "76561198000000001", NUMBER, 6 },
  { "18446744073709551614", NUMBER, 7 },
  { "18446744073709551615", NUMBER, 8 },
  { "2026-01-01T01:00:00+02:00", TIME, 0 },
  { "2025-12-31T23:30:00Z", TIME, 1 },
  { "2026-01-01", TIME, 2 },
  { "2026-01-01T00:00:00.000Z", TIME, 2 },
  { "2025-12-31T19:00-05:00", TIME, 2 },
  { "2026-01-01T00:00:00.5Z", TIME, 3 },
  { "7f3a9c1e", WORD },
  { "7-up", WORD },
  { "007", WORD },
  { "7//", WORD },
  { "2026-13-45", WORD },
  { "trueish", WORD },
  { "ana", WORD },
};

static const char *const fields[N_FIELDS] = { "owner", "name", "stats.hp" };
static const char *const signs[] = { "=", ":", "!=", "<", "<=", ">", ">=" };

typedef struct
{
  const Value *fields[N_FIELDS]; /* NULL where it lacks one */
  gboolean is_player;
  gboolean is_text[N_FIELDS];
  int wood; /* -1 without an inventory */
  int x;
} Record;

/* A bit for each record. */
typedef guint32 Matches;

static gboolean
accepts (const char *sign, int order)
{
  if (*sign == '!')
    return order != 0;
  return strchr (sign, order == 0 ? '=' : "><"[order < 0]) != NULL || (*sign == ':' && order == 0);
}

static gboolean
model_compare (
    const Record *record, int field, const char *sign, const Value *other, gboolean is_quoted)
{
  const Value *value = record->fields[field];
  gboolean is_order = *sign == '<' || *sign == '>';

  if (value == NULL)
    return FALSE;
  if (value->sense == NUMBER && other->sense == NUMBER && !is_order &&
      (record->is_text[field] || is_quoted))
    return accepts (sign, value != other);
  if (value->sense == other->sense && value->sense != WORD)
    return accepts (sign, value->rank - other->rank);
  return record->is_text[field] ? accepts (sign, strcmp (value->text, other->text)) : *sign == '!';
}

#define PICK(list) ((list)[g_rand_int_range (random, 0, G_N_ELEMENTS (list))])

static Matches
write_test (GRand *random, const Record *records, GString *out)
{
  int test = g_rand_int_range (random, 0, 8);
  int field = g_rand_int_range (random, 0, N_FIELDS);
  int amount = g_rand_int_range (random, 0, 8);
  gboolean is_quoted = g_rand_boolean (random);
  const char *sign = PICK (signs);
  const Value *value = &PICK (values);
  Matches matches = 0;

  if (test == 0)
    g_string_append (out, "kind:players");
  else if (test == 1)
    g_string_append_printf (out, "has:%s", fields[field]);
  else if (test == 2)
    g_string_append_printf (out, "item:wood %s %d", sign, amount);
  else if (test == 3)
    g_string_append_printf (out, "in:%d,0,3,1", amount);
  else
    g_string_append_printf (out, is_quoted ? "%s%s\"%s\"" : "%s %s %s", fields[field], sign,
                            value->text);
  for (int i = 0; i < N_RECORDS; i++)
    {
      const Record *record = &records[i];
      const gboolean outcomes[] = { record->is_player, record->fields[field] != NULL,
                                    record->wood >= 0 && accepts (sign, record->wood - amount),
                                    record->x >= amount && record->x < amount + 3,
                                    model_compare (record, field, sign, value, is_quoted) };

      matches |= (Matches) outcomes[MIN (test, 4)] << i;
    }
  return matches;
}

static Matches
write_filter (GRand *random, const Record *records, GString *out, int depth)
{
  static const char *const joints[] = { " or ", "||", " and ", " ", "&&" };
  const char *joint = PICK (joints);
  int shape = depth > 0 ? g_rand_int_range (random, 0, 4) : 0;
  Matches first;
  Matches second;

  if (shape == 0)
    return write_test (random, records, out);
  if (shape == 1)
    return ~write_filter (random, records, g_string_append (out, "not "), depth - 1) &
           ((1U << N_RECORDS) - 1);
  first = write_filter (random, records, g_string_append (out, "("), depth - 1);
  second = write_filter (random, records, g_string_append (out, joint), depth - 1);
  g_string_append (out, ")");
  return joint == joints[0] || joint == joints[1] ? first | second : first & second;
}

static void
write_record (GString *out, const Record *record, int number, gboolean is_games)
{
  static const char *const openings[2][N_FIELDS] = { { "'owner':", "'name':", "'stats':{'hp':" },
                                                     { "'By':", "'Nick':", "'Body':{'hp':" } };

  g_string_append_printf (out, is_games ? "{'n':%d,'At':[%d,0]" : "{'n':%d,'pos':{'x':%d,'y':0}",
                          number, record->x * 32);
  for (int i = 0; i < N_FIELDS; i++)
    if (record->fields[i] != NULL)
      g_string_append_printf (out, record->is_text[i] ? ",%s'%s'%s" : ",%s%s%s",
                              openings[is_games][i], record->fields[i]->text, i == 2 ? "}" : "");
  if (record->wood >= 0)
    g_string_append_printf (out,
                            is_games ? ",'Bag':[['wood',%d],['ore',9],null,['wood',%d]]"
                                     : ",'inventory':[{'item':'wood','count':%d},{'item':'bag','"
                                       "container':[{'item':'wood','count':%d}]}]",
                            record->wood / 2, record->wood - record->wood / 2);
  g_string_append (out, "}");
}

#define FIELDS                                                                                     \
  "'owner':'/By','name':'/Nick','stats':'/Body','x':'/At/0','y':'/At/1','unitsPerTile':32,"        \
  "'inventory':{'at':'/Bag','item':'/0','count':'/1'}"

static KeepRoom *
make_room (GRand *random, Record *records, gboolean is_games)
{
  g_autoptr (KeepProfile) profile =
      load_profile (is_games ? "{'layout':{'records':[{'kind':'players','at':'/P/*'," FIELDS
                               "},{'kind':'mobs','at':'/M/*'," FIELDS "}]}}"
                             : "{}");
  g_autoptr (GString) text = g_string_new (is_games ? "{'P':[" : "{'seed':1,'players':[");

  for (int i = 0; i < N_RECORDS; i++)
    {
      records[i] = (Record){ .is_player = i < N_RECORDS / 2,
                             .wood = g_rand_int_range (random, -1, 7),
                             .x = g_rand_int_range (random, 0, 10) };
      for (int j = 0; j < N_FIELDS; j++)
        if (g_rand_int_range (random, 0, 4) > 0)
          {
            records[i].fields[j] = &PICK (values);
            records[i].is_text[j] =
                records[i].fields[j]->sense != NUMBER || g_rand_boolean (random);
          }
      if (i == N_RECORDS / 2)
        g_string_append (text, is_games ? "],'M':[" : "],'entities':[");
      else if (i > 0)
        g_string_append (text, ",");
      write_record (text, &records[i], i, is_games);
    }
  return try_room (json (g_string_append (text, "]}")->str), profile, NULL);
}

static void
test_filters_agree_with_the_model (void)
{
  for (guint32 seed = 0; seed < 20; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      Record records[N_RECORDS];
      g_autoptr (KeepRoom) room = make_room (random, records, seed % 2 == 1);

      for (int round = 0; round < 200; round++)
        {
          g_autoptr (GString) text = g_string_new (NULL);
          Matches expected = write_filter (random, records, text, round % 4);
          g_autoptr (KeepFilter) filter = NULL;
          g_autoptr (GPtrArray) found = NULL;
          Matches matches = 0;
          gint64 number = 0;

          assert_ok (filter = keep_filter_new (text->str, &error));
          assert_ok (found = keep_snapshot_query (keep_room_get_snapshot (room),
                                                  &(KeepQuery){ KEEP_ALL_KINDS, filter }, NULL,
                                                  &error));
          for (guint i = 0; i < found->len; i++)
            if (keep_json_get_int (keep_json_member (keep_record_get_json (found->pdata[i]), "n"),
                                   &number))
              matches |= 1U << number;
          if (matches != expected)
            g_error ("Seed %u: %s gave %x, not %x", seed, text->str, matches, expected);
        }
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/filter-model/filters-agree-with-the-model", test_filters_agree_with_the_model);
  return g_test_run ();
}
